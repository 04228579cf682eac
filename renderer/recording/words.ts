export const record = {
  title: ['记录教训', 'Record a lesson'],
  headline: ['标题', 'Title'],
  headlineExample: ['例如：法条要注明版本', 'For example: Name the edition of each statute'],
  happened: ['发生了什么', 'What happened'],
  next: ['下次怎么做', 'What to do next time'],
  share: ['其他甲方的项目也可以看到', "Other customers' projects may see it too"],
  confidential: [
    '保密：只会出现在 {{name}} 的简报里。',
    'Confidential: it appears only in briefings for {{name}}.',
  ],
  open: ['所有项目的简报都可能引用它。', "Any project's briefing may quote it."],
  firstFolder: [
    '它会存进“文档/ECC/lessons”，示例随后不再出现。',
    'It goes in Documents/ECC/lessons, and the samples then make way.',
  ],
  noSimilar: [
    '写下几句后，已有的相似教训会显示在这里，免得重复。',
    'As you write, similar lessons show here, so that none is recorded twice.',
  ],
  saved: ['教训已记录', 'The lesson is recorded'],
  view: ['查看', 'View'],
} as const;
