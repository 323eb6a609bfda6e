import { suggestTransitions } from '@manikin/shared/tools/transitions/suggest';
import { expose } from 'comlink';

expose(suggestTransitions);
