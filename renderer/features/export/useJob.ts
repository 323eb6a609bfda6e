export * from '../../editor/jobs/useJob.ts';
