export * from '../../ui/formatSize.ts';
