export default {
  appId: 'org.qtriage.app',
  productName: 'qtriage',
  directories: { output: 'dist', buildResources: 'build' },
  files: ['out/**', '!out/node/.compiled', 'build/icon.png', 'build/example/**'],
  npmRebuild: false,
  publish: null,

  // Programs and native modules cannot run from inside the archive, nor evidence be copied from it.
  asarUnpack: ['build/example/**', 'node_modules/@vscode/ripgrep*/**', 'node_modules/@lydell/**'],

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    grantFileProtocolExtraPrivileges: false,
    // Setting fuses breaks Electron's own signature, and Apple silicon runs nothing unsigned.
    resetAdHocDarwinSignature: true,
  },

  linux: {
    target: 'AppImage',
    category: 'System',
    synopsis: 'Incident workbench for PBS clusters',
  },
  mac: { target: 'dmg', category: 'public.app-category.developer-tools', hardenedRuntime: true },
  win: { target: 'nsis' },
};
