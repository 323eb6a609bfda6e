import { suggestTransitions } from '@manikin/shared/graph/suggest';
import { expose } from 'comlink';

expose(suggestTransitions);
