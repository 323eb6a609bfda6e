import { sentenceCase } from '@manikin/shared/base/text';
import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { bonesToEnd } from '@manikin/shared/model/rig/limb';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { limbOf } from '@manikin/shared/model/rig/structure';
import { partnerOf, type Slot, withBoneInSlot, withSlotCleared } from '@manikin/shared/tools/rigging/limbSetup';
import { rereadSetup, setupOf } from '@manikin/shared/tools/rigging/setup';
import { Plus, ScanSearch, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { activeSequence } from '../../../editor/selection.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Select } from '../../../ui/Choice.tsx';
import { boneOptions } from '../common/boneOptions.ts';
import { BodyChart, type Target } from './BodyChart.tsx';
import { BonePicker } from './BonePicker.tsx';
import { chartOf, outlineName } from './chartLayout.ts';
import { KINDS, LimbFields } from './LimbFields.tsx';
import { editLimbs, editSetup } from './setupEdit.ts';

/** The slot that a bone has in the rig as it is now. */
function targetOf(bone: number): Target | undefined {
  const limb = activeSequence()?.rig.limbs.find((each) => each.root === bone || bonesToEnd(each).includes(bone));
  if (!limb) return undefined;
  const slot: Slot = limb.bones.includes(bone) ? limb.bones.indexOf(bone) : bone === limb.end ? 'end' : 'root';
  return { limb: limb.name, slot };
}

interface LimbsPageProps {
  readonly rig: Rig;
  /** Marks a bone in the viewport. */
  readonly onBone: (bone: number) => void;
}

/** Click a dot of the chart, and then the bone that belongs there. */
export function LimbsPage({ rig, onBone }: LimbsPageProps): ReactNode {
  const [adding, setAdding] = useState<Limb['kind']>();
  const [wanted, setWanted] = useState<Target>();
  const { limbs, isFlat } = chartOf(rig, adding);
  const { head } = rolesOf(rig);
  const leftLeg = limbs.find(({ kind, side }) => kind === 'leg' && side === 'left');
  // Undo can take the chosen limb away.
  const item = wanted === 'head' ? undefined : (limbs.find(({ name }) => name === wanted?.limb) ?? leftLeg);
  const spot =
    item?.spots.find(({ slot }) => wanted !== 'head' && slot === wanted?.slot) ??
    item?.spots.find(({ slot }) => slot === 0);
  const target: Target = item && spot ? { limb: item.name, slot: spot.slot } : 'head';
  const bone = (spot ? spot.bone : head) ?? -1;
  const label = spot?.label ?? 'Head';
  useEffect(() => onBone(bone), [onBone, bone]);

  const follow = (picked: number): void => {
    const next = targetOf(picked);
    if (!next || activeSequence()?.rig === rig) return;
    setWanted(next);
    setAdding(undefined);
  };
  const assign = (picked: number): void => {
    if (!item || !spot) {
      editSetup('Choose the head', (on) => ({ ...setupOf(on), head: picked }));
      return;
    }
    const partner = item.limb && partnerOf(rig, item.limb);
    const limb = partner && limbOf(rig, picked) === partner ? partner : item.limb;
    editLimbs(limb ? 'Change a limb' : 'Add a limb', (on, skin) =>
      withBoneInSlot(on, skin, item.kind, limb, spot.slot, picked),
    );
    follow(picked);
  };
  const clear = (): void => {
    const limb = item?.limb;
    if (limb && spot) editLimbs('Change a limb', (on, skin) => withSlotCleared(on, skin, limb, spot.slot));
    else editSetup('Choose the head', (on) => ({ ...setupOf(on), head: -1 }));
  };
  const add = (kind: Limb['kind']): void => {
    setAdding(kind);
    setWanted({ limb: outlineName(kind, kind === 'tail' ? 'centre' : 'left'), slot: 0 });
  };
  return (
    <>
      <p className="muted">Click a joint on the chart, then its bone on the skeleton. The other side follows.</p>
      <div className="row setup-charts">
        <BodyChart rig={rig} limbs={limbs} isFlat={isFlat} head={head} target={target} onTarget={setWanted} />
        <BonePicker rig={rig} chosen={bone} onPick={assign} />
      </div>
      <div className="row">
        {KINDS.map((kind) => (
          <Button
            key={kind}
            icon={Plus}
            aria-label={`Add ${kind === 'tail' ? 'a tail' : `${kind}s`}`}
            onClick={() => add(kind)}
          >
            {sentenceCase(kind === 'tail' ? kind : `${kind}s`)}
          </Button>
        ))}
        <span className="grow" />
        <Button icon={ScanSearch} onClick={() => editSetup('Find the limbs', rereadSetup)}>
          Find limbs
        </Button>
      </div>
      <div className="setup-columns setup-slot">
        <strong style={{ color: `var(--${item?.side ?? 'centre'})` }}>{label}</strong>
        <div className="row">
          <Select
            label="Bone of this joint"
            placeholder="No bone"
            value={bone}
            options={boneOptions(rig)}
            onChange={assign}
          />
          <IconButton
            icon={X}
            label="Leave this joint out"
            disabled={bone < 0 || (spot?.slot === 0 && item?.limb?.bones.length === 1)}
            onClick={clear}
          />
        </div>
      </div>
      {item?.limb && <LimbFields rig={rig} limb={item.limb} onRenamed={follow} />}
    </>
  );
}
