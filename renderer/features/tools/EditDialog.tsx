export * from '../../editor/EditDialog.tsx';
