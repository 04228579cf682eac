import type { Mentions } from './mentions.ts';

/** What a lesson's front matter says about it, as its author typed it. */
export interface FrontMatter {
  title: string | null;
  category: string | null;
  domain: string | null;
  customers: string[];
  date: string | null;
  tags: string[];
  shared: boolean;
  retired: boolean;
  sample: boolean;
}

/** One Markdown file. */
export interface Lesson extends FrontMatter {
  path: string;
  /** The lesson folder that it was found in. */
  folder: string;
  title: string;
}

/** A section of a lesson, or a piece of a section too long for the model. */
export interface Passage {
  heading: string;
  /** The lines of the file, from 1, at which the section and this piece of it start. */
  sectionLine: number;
  line: number;
  text: string;
}

export interface Hit extends Passage {
  lesson: Lesson;
  mentions: Mentions;
  /** From 0 to 1. */
  score: number;
  /** How close the model finds it, about 0 to 1; null when keywords alone were used. */
  meaning: number | null;
  /** Its share of the query's keywords, weighted by rarity; above 1 when they recur. */
  keywords: number;
}

export type Method = 'hybrid' | 'keywords';
