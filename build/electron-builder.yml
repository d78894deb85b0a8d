# npx electron-builder --config build/electron-builder.yml
appId: org.qtriage.app
productName: qtriage
directories:
  output: dist
  buildResources: build
files:
  - out/**
  - build/icon.png
  - build/example/**
npmRebuild: false
publish: null

# Programs and native modules cannot run from inside the archive, and evidence is read by position.
asarUnpack:
  - build/example/**
  - node_modules/@vscode/ripgrep*/**
  - node_modules/@lydell/**

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false

linux:
  target: [AppImage, deb]
  category: System
  maintainer: The qtriage authors
  synopsis: Incident workbench for PBS clusters
mac:
  target: dmg
  category: public.app-category.developer-tools
  hardenedRuntime: true
win:
  target: nsis
