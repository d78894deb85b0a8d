import type { Provenance } from '@shared/evidence/output';

/** One file of evidence, unpacked and ready to be read. */
export interface EvidenceFile {
  /** As shown and quoted in proofs: relative to what was opened, and unique. */
  path: string;
  /** Where its plain bytes can be read and sought: the original, or a private copy. */
  file: string;
  size: number;
  /** Epoch seconds. It gives a year to logs that have none. */
  modifiedAt: number;
  /** The capture or snapshot that it is part of. Loose files opened together share ''. */
  capture: string;
  provenance: Provenance;
  /** Why it cannot be read. Such a file is listed, and has no `file`. */
  problem?: string;
}
