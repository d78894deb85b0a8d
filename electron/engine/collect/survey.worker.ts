import { parentPort, workerData } from 'node:worker_threads';
import { withAnalysis } from '../model/with-analysis';
import { surveyOf } from './survey-of';

void withAnalysis([workerData as string], async (analysis) =>
  surveyOf(analysis.cluster(), (await analysis.diagnosis()).findings),
).then((survey) => parentPort?.postMessage(survey));
