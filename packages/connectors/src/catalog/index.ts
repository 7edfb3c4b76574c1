export * from './readCatalogFiles';
