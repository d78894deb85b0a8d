import { z } from 'zod';
import type { Dialect } from '../formats/dialect';
import type { Diagnosis } from '../patterns/finding';
import { call } from './call';

export interface SourceSummary {
  path: string;
  /** What it was read as; several formats are joined by commas. Null if nothing was recognised. */
  format: string | null;
  host: string | null;
  command?: string;
  capturedAt?: number;
  exit?: number;
  size: number;
  unreadLines: number;
  /** A listing that may leave out jobs or nodes. */
  partial?: boolean;
  /** Why it could not be read, or what is doubtful about it. */
  problems: string[];
}

export interface LookSummary {
  id: string;
  title: string;
  /** The capture that it is part of; empty for loose files. */
  capture: string;
  /** Epoch seconds. */
  capturedAt?: number;
}

export interface ModelSummary {
  /** Rises whenever the evidence changes. */
  revision: number;
  /** Oldest first. */
  looks: LookSummary[];
  /** The look that calls answer for when they name none. */
  currentLook?: string;
  sourceCount: number;
  recognisedCount: number;
  dialect?: Dialect;
  server?: string;
  version?: string;
}

export interface SourcePage {
  /** The number of the first of `lines`. */
  from: number;
  lines: string[];
  lineCount: number;
  /** Those of these lines that were not understood. */
  unread: number[];
}

export interface PatternSummary {
  id: string;
  title: string;
  symptom: string;
  explanation: string;
  schedulers: string[];
  seenOnRealCluster: boolean;
}

/** Every query about the cluster may name the look that it means. */
export const inLook = z.object({ look: z.string().optional() });

export const modelCalls = {
  'model.summary': call(z.object({})).returns<ModelSummary>(),
  'model.sources': call(z.object({})).returns<SourceSummary[]>(),
  'model.sourcePage': call(
    z.object({ path: z.string(), from: z.int().min(1), count: z.int().min(1).max(1000) }),
  ).returns<SourcePage>(),
  'model.diagnosis': call(inLook).returns<Diagnosis>(),
  'model.catalogue': call(z.object({})).returns<PatternSummary[]>(),
};

export interface ModelEvents {
  'model.changed': ModelSummary;
}
