import type { Driver } from '@manikin/shared/runtime/controller/driver';
import type { Drive } from '@manikin/shared/tools/transitions/drive';
import type { ControllerReport } from './state.ts';

function sentence({ status, state: name, pending, transition, controller }: Driver): string {
  const wanted = pending && (pending.frame < 0 ? pending.sequence : `frame ${pending.frame} of ${pending.sequence}`);
  switch (status) {
    case 'playing':
      return `Playing ${name}`;
    case 'waiting':
      return transition
        ? `Waiting for frame ${controller.exitFrame} of ${name}, to go to ${wanted}`
        : `Waiting for ${wanted}`;
    case 'blending':
      return transition ? `Blending from ${transition.from} to ${transition.to}` : `Blending to ${name}`;
    case 'held':
      return `Waiting for the blend to end, to go to ${wanted}`;
    case 'halted':
      return `Halted on frame ${controller.frame} of ${name}`;
    case 'noRoute':
      return `No route from ${name} to ${wanted}`;
    case 'refused':
      return `Refused: let the blend finish, then ask for ${wanted} again`;
  }
}

export function reportOf(drive: Drive, driver: Driver): ControllerReport {
  const idOf = (name: string): string => drive.stateIds.get(name) ?? '';
  const { status, pending, transition } = driver;
  return {
    status,
    text: sentence(driver),
    playing: idOf(driver.state),
    wanted: pending && idOf(pending.sequence),
    route: transition && [idOf(transition.from), idOf(transition.to)],
  };
}
