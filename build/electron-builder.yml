# npx electron-builder --config build/electron-builder.yml
appId: org.qtriage.app
productName: qtriage
directories:
  output: dist
  buildResources: build
files:
  - out/**
extraResources:
  # Outside the archive, since it is opened and copied like any other folder of evidence.
  - from: build/example
    to: example
icon: renderer/public/icon.png
npmRebuild: false
publish: null

# Programs and native modules cannot run from inside the archive.
asarUnpack:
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
