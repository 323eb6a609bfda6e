export * from './controls/SourceBar.tsx';
