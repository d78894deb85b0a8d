// The shell and the C library speak the user's language, and the catalogue only English.

/** As Debian 12's bash and glibc have them, and GCC's as public reports quote it. */
const TRANSLATIONS: Record<string, string[]> = {
  'command not found': [
    '未找到命令',
    '指令找不到',
    'コマンドが見つかりません',
    '명령어를 찾을 수 없음',
    'Kommando nicht gefunden',
    'commande introuvable',
    'orden no encontrada',
    'comando não encontrado',
    'comando non trovato',
    'команда не найдена',
  ],
  'No such file or directory': [
    '没有那个文件或目录',
    '沒有此一檔案或目錄',
    'そのようなファイルやディレクトリはありません',
    '그런 파일이나 디렉터리가 없습니다',
    'Datei oder Verzeichnis nicht gefunden',
    'Aucun fichier ou dossier de ce type',
    'No existe el fichero o el directorio',
    'Arquivo ou diretório inexistente',
    'File o directory non esistente',
    'Нет такого файла или каталога',
  ],
  'Permission denied': [
    '权限不够',
    '拒絕不符權限的操作',
    '許可がありません',
    '허가 거부',
    'Keine Berechtigung',
    'Permission non accordée',
    'Permiso denegado',
    'Permissão negada',
    'Permesso negato',
    'Отказано в доступе',
  ],
  'No space left on device': [
    '设备上没有空间',
    '裝置上已無多餘空間',
    'デバイスに空き領域がありません',
    '장치에 남은 공간이 없음',
    'Auf dem Gerät ist kein Speicherplatz mehr verfügbar',
    'Aucun espace disponible sur le périphérique',
    'No queda espacio en el dispositivo',
    'Não há espaço disponível no dispositivo',
    'Spazio esaurito sul device',
    'На устройстве не осталось свободного места',
  ],
  'cannot open shared object file': [
    '无法打开共享对象文件',
    '無法開啟共用物件',
    '共有オブジェクトファイルを開けません',
    '동적 오브젝트 파일을 열 수 없습니다',
    'Kann die Shared-Object-Datei nicht öffnen',
    "Ne peut ouvrir le fichier d'objet partagé",
    'no se puede abrir el fichero del objeto compartido',
    'não é possível abrir arquivo compartilhado',
    'impossibile aprire il file oggetto condiviso',
    'невозможно открыть разделяемый объектный файл',
  ],
  'fatal error': ['致命错误'],
};

const ENGLISH = new Map(
  Object.entries(TRANSLATIONS).flatMap(([english, others]) =>
    others.map((other) => [other, english]),
  ),
);
/** Only after a colon, where a program puts its reason. No phrase holds a special character. */
const REASON = new RegExp(` ?[:：] ?(${[...ENGLISH.keys()].join('|')})`, 'g');
const LINE_NUMBER = /[:：] ?(?:行|列|줄|Zeile|ligne|línea|linha|riga|строка) ?(\d+) ?[:：] ?/;

/** The line as the same programs would have printed it in English. */
export function inEnglish(line: string): string {
  const reasoned = line.replace(REASON, (_, other: string) => `: ${ENGLISH.get(other)}`);
  if (reasoned === line) return line;
  return reasoned.replace(LINE_NUMBER, ': line $1: ').replace(/： ?|(?<=error):(?! )/g, ': ');
}
