import { suggestTransitions } from '@manikin/shared/tools/transitions/suggest';
import { expose } from '../../editor/workerSide.ts';

expose(suggestTransitions);
