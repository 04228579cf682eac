export const firstRun = {
  steps: ['设置步骤', 'Steps'],
  places: ['教训和登记表', 'Your files'],
  placesTitle: ['欢迎使用立项助手', 'Welcome to ECC Intent'],
  placesText: [
    '在 Claude Code 里说一句“我做 LegalCo 法律教案”，Claude 就会拿到相关的历史教训、甲方情况和下一步。先告诉它资料在哪里，也可以以后再选。',
    "Tell Claude Code what project you are starting, and Claude gets the past lessons, the customer's status and the next steps. First, say where your files are, or leave it for later.",
  ],
  connect: ['连接', 'Connect'],
  connectTitle: ['连接 Claude Code', 'Connect Claude Code'],
  connectText: [
    '助手会给 Claude Code 加一个小插件，不改动它的 settings.json。只有立项的句子才会得到简报，其余的不会被保存。',
    'This adds a small plugin to Claude Code and leaves its settings.json alone. Only a sentence that starts a project gets a briefing; no other is stored.',
  ],
  connected: ['已连接', 'Connected'],
  try: ['试一句', 'Try it'],
  tryTitle: ['试一句', 'Try a sentence'],
  tryText: [
    '像对 Claude Code 那样说出你要做的项目。这只是预览，不会记录。',
    'Say what you are starting, as you would to Claude Code. This is a preview, and is not recorded.',
  ],
  back: ['上一步', 'Back'],
  next: ['下一步', 'Next'],
  finish: ['开始使用', 'Finish'],
} as const;
