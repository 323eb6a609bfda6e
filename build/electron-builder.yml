appId: app.manikin.editor
productName: Manikin
copyright: Copyright © The Manikin contributors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: build/icon.png

directories:
  buildResources: build
  output: release

# The build has bundled every library already.
files:
  - dist/electron
  - dist/renderer
  - LICENSE
  - "!node_modules"
npmRebuild: false
asar: true
electronLanguages: [en, en-US]

fileAssociations:
  - ext: rot
    name: MANEDIT sequence
    description: MANEDIT sequence
    mimeType: application/x-manedit-rot
    role: Editor
  - ext: manikin
    name: Manikin project
    description: Manikin project
    mimeType: application/x-manikin-project
    role: Editor

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Flipping fuses breaks the signature that Apple silicon requires of every program.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  # The command line is `manikin`, and both may be installed.
  executableName: manikin-editor
  category: Graphics
  synopsis: Character-animation editor
  maintainer: The Manikin contributors

win:
  target: nsis

nsis:
  oneClick: false
  # File associations are only registered by an installation for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.graphics-design
