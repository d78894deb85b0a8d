// The commonest symptoms in Chinese and Japanese. Names of states stay as the commands print them.
import { lazily, type Words } from '../phrases';

/** Parts in this order, in one sentence. These languages put no spaces between words. */
function inTurn(...parts: string[]): Words {
  return lazily(parts.map((part) => `(?:${part})`).join('[^。！？]{0,30}?'));
}

function state(name: string): string {
  return `(?<![a-z])${name}(?![a-z])`;
}

const JOB = '作业|作業|任务|ジョブ';
const NODE = '节点|節點|ノード';
const KEEPS = '一直|总是|始终';

/** By the name of the symptom. */
export const TOLD_IN_OTHER_LANGUAGES: Partial<Record<string, Words[]>> = {
  'stays-queued': [
    inTurn(KEEPS, `${state('Q')}|排队`),
    inTurn(JOB, '不运行|不执行|実行されな|実行されませ|流れな'),
    inTurn(`${state('Q')} ?(?:状態)?のまま`),
  ],
  'stays-held': [inTurn(KEEPS, state('H')), inTurn(`${state('H')} ?(?:状態)?のまま`)],
  'cannot-be-deleted': [
    inTurn(`${JOB}|qdel`, '删不掉|无法删除|不能删除|削除でき(?:な|ませ)|消えな'),
    inTurn('无法删除|不能删除', JOB),
    inTurn(KEEPS, state('E')),
  ],
  'ends-at-once': [inTurn(JOB, '立即|立刻|马上|直接|すぐに', `结束|退出|終了|${state('C')}`)],
  'output-missing': [
    inTurn('没有|不生成|找不到', '输出文件'),
    inTurn('出力ファイル', 'されな|されませ'),
  ],
  'one-node-only': [inTurn('只在|只能在|只有', '一个节点|单个节点|一个核')],
  'node-down': [inTurn(NODE, state('down'))],
};
