// The `manikin` command. Each subcommand loads only when it is run, which keeps start-up quick.

import { existsSync, statSync } from 'node:fs';
import { listExtensions } from '@manikin/shared/formats/fileTypes';
import { STANDALONE_FORMATS } from '@manikin/shared/formats/outputTypes';
import { ENGINES, RATE_RANGE } from '@manikin/shared/model/project/exportSettings';
import { FRAME_RATE_RANGE } from '@manikin/shared/model/project/project';
import {
  GAIT_HANDS,
  GAIT_SLIDERS,
  GAIT_STYLES,
  type GaitSlider,
  PACE_SLIDERS,
} from '@manikin/shared/model/sequence/gait';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../package.json';
import { clearStatus, EXIT_CODES, fail, watchOutput } from './terminal.ts';

function parseTimes(text: string, earlier: readonly number[] = []): number[] {
  const words = text.split(',').map((word) => word.trim());
  if (!words.every((word) => /^\d{1,15}(\.\d+)?$/.test(word))) {
    throw new InvalidArgumentError('Give milliseconds from 0, with commas between them, as in 0,250,500.');
  }
  return [...earlier, ...words.map(Number)];
}

function parseRate(text: string): number {
  const rate = Number(text);
  if (rate >= RATE_RANGE.min && rate <= RATE_RANGE.max) return rate;
  throw new InvalidArgumentError(`Give a rate from ${RATE_RANGE.min} to ${RATE_RANGE.max} Hz.`);
}

function parseFrameRate(text: string): number {
  const rate = Number(text);
  if (rate >= FRAME_RATE_RANGE.min && rate <= FRAME_RATE_RANGE.max) return rate;
  throw new InvalidArgumentError(`Give from ${FRAME_RATE_RANGE.min} to ${FRAME_RATE_RANGE.max} frames a second.`);
}

function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

function collectFolder(text: string, earlier?: readonly string[]): string[] {
  if (existsSync(text) && statSync(text).isDirectory()) return collect(text, earlier);
  throw new InvalidArgumentError('There is no such folder.');
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  manikin ${line}`).join('\n')}`;
}

const INPUTS = `${listExtensions('or')} files, or folders of them`;
const OUTPUTS = listExtensions('or', STANDALONE_FORMATS);

function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((text) => {
    if (words.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Give one of ${words.join(', ')}.`);
  });
}

function sliderOption(name: string, { min, usual, max, unit }: GaitSlider): Option {
  const flag = name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const scale = unit !== '%' ? `, in ${unit}` : usual === 100 ? ', in % of the usual' : ', in %';
  return new Option(`--${flag} <N>`, `${min} to ${max}${scale}`).argParser((text) => {
    if (text.trim() !== '' && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give from ${min} to ${max}${scale}.`);
  });
}

function addTravelOptions(command: Command): void {
  command
    .option('--root-motion', 'put all travel and turning on the root, for an engine to take')
    .addOption(new Option('--in-place', 'remove all travel and turning').conflicts('rootMotion'));
}

function addInputOptions(command: Command): void {
  command
    .optionsGroup('Reading:')
    .addOption(
      choice('--units <UNIT>', 'of BVH inputs, instead of a guess', ['mm', 'cm', 'dm', 'm', 'in', 'ft', 'cmu']),
    )
    .addOption(choice('--up <AXIS>', 'of BVH inputs, instead of a guess', ['x', 'y', 'z']))
    .option(
      '--allow-folder <DIR>',
      'let a model read its textures from this folder too (may be repeated)',
      collectFolder,
    );
}

const program = new Command('manikin')
  .description('Character animation: the editor, and its tools for scripts.')
  .usage('[PATH...]\n       manikin <command> [options]')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see the usage.')
  .enablePositionalOptions()
  .helpCommand(true)
  .argument('[PATH...]', 'files or folders to open in the editor')
  .option('--browser', 'serve the editor on 127.0.0.1 instead of opening a window')
  .addHelpText('after', '\nExit status: 0 when all went well, 1 for bad input, 2 for bad usage.')
  .action(async (paths, options) => (await import('./commands/edit.ts')).edit(paths, options));

program
  .command('info')
  .description('list the sequences in files')
  .argument('<PATH...>', INPUTS)
  .option('--json', 'print a JSON array with an item for each sequence')
  .addHelpText('after', examples('info legacy/', 'info hero.glb --json'))
  .action(async (paths, options) => (await import('./commands/info.ts')).info(paths, options));

program
  .command('rig')
  .description('show how a character is understood: its limbs, facing, floor and size')
  .argument('<FILE>', `a ${listExtensions('or')} file`)
  .option('--json', 'print a JSON object')
  .option('--sequence <NAME>', "show this sequence's rig, in a project that has several")
  .addHelpText('after', examples('rig hero.glb', 'rig take.bvh --json'))
  .action(async (path, options) => (await import('./commands/rig.ts')).rig(path, options));

program
  .command('eval')
  .description('print poses and placements as JSON')
  .argument('<FILE>', `a ${listExtensions('or')} file, or a .clip with its .skeleton in the same folder`)
  .requiredOption('--at <MS[,MS...]>', 'the times since playback began', parseTimes)
  .option('--sequence <NAME>', 'the sequence to play, in a file that has several')
  .addHelpText('after', examples('eval WALK.ROT --at 0,400', 'eval built/WALK.clip --at 125'))
  .action(async (path, options) => (await import('./commands/evaluate.ts')).evaluate(path, options));

program
  .command('convert')
  .description(`convert to ${OUTPUTS}`)
  .argument('<INPUT...>', INPUTS)
  .requiredOption('-o, --output <OUTPUT>', 'one file for all inputs, its format given by its extension')
  .option('--to <EXT>', `${STANDALONE_FORMATS.join(', ')}: OUTPUT is a folder, and each file keeps its base name`)
  .option('--rig <RIG>', 'retarget to "human", "classic", "full", or the character in a file')
  .option('--sequence <NAME>', 'take only this sequence (may be repeated)', collect)
  .option('--fps <N>', 'resample to N frames a second', parseFrameRate)
  .option('--manedit-rounding', 'round the root values as MANEDIT does when it saves (.ROT)')
  .addHelpText(
    'after',
    examples(
      'convert IDLE.ROT WALK.ROT RUN.ROT -o hero.glb',
      'convert legacy/ --to bvh -o mocap/',
      'convert WALK.ROT --rig hero.glb -o walking-hero.glb',
    ),
  )
  .action(async (paths, options) => (await import('./commands/convert.ts')).convert(paths, options));

program
  .command('build')
  .description('build .skeleton and .clip files, and the graph of transitions')
  .argument('<INPUT...>', INPUTS)
  .requiredOption('-o, --output <DIR>', 'the folder to write into')
  .option('--rate <HZ>', 'samples a second (default: the lowest from 30 that stays within 5 mm)', parseRate)
  .option('--compress', 'write the compressed form')
  .addHelpText('after', examples('build hero.manikin -o game/animation --compress --root-motion'))
  .action(async (paths, options) => (await import('./commands/build.ts')).build(paths, options));

program
  .command('export')
  .description('write a folder that plays in an engine, with root motion')
  .argument('<INPUT...>', INPUTS)
  .addOption(choice('--for <ENGINE>', 'the engine', ENGINES).makeOptionMandatory())
  .requiredOption('-o, --output <DIR>', 'the folder to write into')
  .option('--sequence <NAME>', 'take only this sequence (may be repeated)', collect)
  .option('--fps <N>', "frames a second (default: the project's, or 30)", parseFrameRate)
  .addHelpText(
    'after',
    examples('export hero.manikin --for godot -o game/hero', 'export hero.fbx --for unity --in-place -o Assets/Hero'),
  )
  .action(async (paths, options) => (await import('./commands/export.ts')).exportFor(paths, options));

program
  .command('check')
  .description('find foot slip, pops, loop seams and other problems')
  .argument('<INPUT...>', INPUTS)
  .option('--json', 'print a JSON array with an item for each sequence')
  .option('--strict', 'exit with 1 if there is any problem')
  .addHelpText('after', examples('check legacy/', 'check hero.manikin --strict'))
  .action(async (paths, options) => (await import('./commands/check.ts')).check(paths, options));

program
  .command('fix')
  .description('make loops, and stop the feet from sliding')
  .argument('<INPUT>', `a ${listExtensions('or')} file`)
  .requiredOption('-o, --output <OUTPUT>', `a ${OUTPUTS} file`)
  .option('--loop', 'cut out the best cycle and close its seam, before the other fixes')
  .option('--fit-speed', 'set the speed, direction and turn rate from the feet')
  .option('--lock-feet', 'remove slip and sinking by moving the legs, after any fitting of the speed')
  .option('--sequence <NAME>', 'fix only this sequence, and keep the others as they are (may be repeated)', collect)
  .addHelpText(
    'after',
    examples(
      'fix WALK.ROT -o WALK2.ROT --fit-speed --lock-feet',
      'fix take.bvh -o walk.glb --loop --lock-feet --root-motion',
    ),
  )
  .action(async (path, options) => (await import('./commands/fix.ts')).fix(path, options));

const gait = program
  .command('gait')
  .description('make one gait, or a whole locomotion set, for a character')
  .requiredOption('-o, --output <OUTPUT>', `a ${OUTPUTS} file`)
  .option('--to <EXT>', `${STANDALONE_FORMATS.join(', ')}: OUTPUT is a folder`)
  .option('--rig <RIG>', '"human" (the default), "classic" (the default for .ROT), "full", or the character in a file')
  .addOption(new Option('--set', 'make the whole set').conflicts(['clip', 'direction', 'turnRate']))
  .option('--clip <NAME>', 'the clip of the set to make, such as Run or WalkBackLeft (default: Walk)')
  .option('--fps <N>', 'make clips that last whole frames at this rate (default: 30)', parseFrameRate)
  .option('--manedit-rounding', 'round the root values as MANEDIT does when it saves (.ROT)')
  .addHelpText(
    'after',
    examples(
      'gait --rig hero.fbx --set --style heroic -o hero.glb --root-motion',
      'gait --clip Run --speed 120 --turn-rate 30 -o curve.manikin',
    ),
  )
  .action(async (options) => (await import('./commands/gait.ts')).gait(options));

const WRITING_COMMANDS = ['convert', 'build', 'export', 'fix', 'gait'];

for (const command of program.commands) {
  if (WRITING_COMMANDS.includes(command.name())) addTravelOptions(command);
  if (['convert', 'export', 'fix'].includes(command.name()))
    command.option('--no-props', 'leave props out of an export');
  addInputOptions(command);
}

gait
  .optionsGroup('Style:')
  .addOption(choice('--style <STYLE>', 'the preset that the rest change', GAIT_STYLES).default('neutral'));
for (const [name, slider] of Object.entries({ ...PACE_SLIDERS, ...GAIT_SLIDERS }))
  gait.addOption(sliderOption(name, slider));
gait
  .addOption(
    choice(
      '--hands <SHAPE>',
      'the shape of the hands',
      GAIT_HANDS.map((shape) => shape.toLowerCase()),
    ),
  )
  .option('--upper-body <POSE>', 'keep the arms in this kept pose of the project that --rig names');

watchOutput(() => !WRITING_COMMANDS.includes(program.args[0]));

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.badUsage;
  else fail(error);
}
clearStatus();
