// Some parts of a project are not the author's edits, so undo does not take them back: the counts of ids, the exports,
// and which folders are collapsed.

import type { ExportFormat, ExportSettings } from '../model/project/exportSettings.ts';
import { type LastIds, laterIds } from '../model/project/ids.ts';
import type { Project } from '../model/project/project.ts';
import type { ProjectEdit } from './project.ts';

/** Keeps an export's settings in place of those of its format, as the latest. */
export function rememberExport(project: Project, settings: ExportSettings): Project {
  if (JSON.stringify(project.exports.at(-1)) === JSON.stringify(settings)) return project;
  return { ...project, exports: [...project.exports.filter(({ format }) => format !== settings.format), settings] };
}

export function forgetExport(project: Project, format: ExportFormat): Project {
  const exports = project.exports.filter((settings) => settings.format !== format);
  return exports.length === project.exports.length ? project : { ...project, exports };
}

export function withIdsIssued(project: Project, issued: LastIds): Project {
  const lastIds = laterIds(project.lastIds, issued);
  return lastIds === project.lastIds ? project : { ...project, lastIds };
}

/** Runs an edit whose new ids must follow those that undone edits took. One that changes nothing gives `project`. */
export function editAfterIds(project: Project, issued: LastIds, edit: ProjectEdit): Project {
  const before = withIdsIssued(project, issued);
  const after = edit(before);
  return after === before ? project : after;
}

/** What undo or redo restores, given the project that it leaves. The ids go with the exports, which name some. */
export function restoredFrom(restored: Project, left: Project): Project {
  const { exports, collapsedFolders } = left;
  if (restored.exports === exports && restored.collapsedFolders === collapsedFolders) return restored;
  return withIdsIssued({ ...restored, exports, collapsedFolders }, left.lastIds);
}
