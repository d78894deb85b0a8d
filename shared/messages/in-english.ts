// The C library and the shell word their errors in the user's language. The schedulers do not.

/**
 * In Chinese, Japanese, Korean, German, French, Spanish, Portuguese, Russian and Italian, from
 * Debian 12's `libc.mo`, `bash.mo` and `gcc-12.mo`. Not every row has every language.
 */
const TRANSLATIONS: Record<string, string> = {
  'No such file or directory':
    '没有那个文件或目录|沒有此一檔案或目錄|そのようなファイルやディレクトリはありません|그런 파일이나 디렉터리가 없습니다|Datei oder Verzeichnis nicht gefunden|Aucun fichier ou dossier de ce type|No existe el fichero o el directorio|Arquivo ou diretório inexistente|Нет такого файла или каталога|File o directory non esistente',
  'Permission denied':
    '权限不够|拒絕不符權限的操作|許可がありません|허가 거부|Keine Berechtigung|Permission non accordée|Permiso denegado|Permissão negada|Отказано в доступе|Permesso negato',
  'Operation not permitted':
    '不允许的操作|此項操作並不被允許|許可されていない操作です|명령을 허용하지 않음|Die Operation ist nicht erlaubt|Opération non permise|Operación no permitida|Operação não permitida|Операция не позволена',
  'No space left on device':
    '设备上没有空间|裝置上已無多餘空間|デバイスに空き領域がありません|장치에 남은 공간이 없음|Auf dem Gerät ist kein Speicherplatz mehr verfügbar|Aucun espace disponible sur le périphérique|No queda espacio en el dispositivo|Não há espaço disponível no dispositivo|На устройстве не осталось свободного места|Spazio esaurito sul device',
  'Disk quota exceeded':
    "超出磁盘限额|磁碟配額已滿|ディスク使用量制限を超過しました|디스크 할당량이 초과됨|Der zugewiesene Plattenplatz (Quota) ist überschritten|Débordement du quota d'espace disque|Se ha excedido la cuota de disco|Cota da disco excedida|Превышена дисковая квота",
  'Connection refused':
    '拒绝连接|連線被拒絕|接続を拒否されました|연결이 거부됨|Verbindungsaufbau abgelehnt|Connexion refusée|Conexión rehusada|Conexão recusada|В соединении отказано',
  'Connection timed out':
    "连接超时|連線超過時間|接続がタイムアウトしました|연결 시간 초과|Die Wartezeit für die Verbindung ist abgelaufen|Connexion terminée par expiration du délai d'attente|Expiró el tiempo de conexión|Tempo esgotado para conexão|Время ожидания соединения истекло",
  'No route to host':
    "没有到主机的路由|找不到通往該主機的路由路徑|ホストへの経路がありません|호스트로 갈 루트가 없음|Keine Route zum Zielrechner|Aucun chemin d'accès pour atteindre l'hôte cible|No existe ninguna ruta hasta el `host'|Não há rota para o host|Нет маршрута до узла",
  'Cannot allocate memory':
    '无法分配内存|無法配置記憶體|メモリを確保できません|메모리를 할당할 수 없습니다|Nicht genügend Hauptspeicher verfügbar|Ne peut allouer de la mémoire|No se pudo asignar memoria|Não foi possível alocar memória|Невозможно выделить память',
  'Address already in use':
    '地址已在使用|位址已經有在使用|アドレスは既に使用中です|주소가 이미 사용 중입니다|Die Adresse wird bereits verwendet|Adresse déjà utilisée|La dirección ya se está usando|Endereço já em uso|Адрес уже используется',
  'Name or service not known':
    '未知的名称或服务|名稱或服務未知|名前またはサービスが不明です|이름 혹은 서비스를 알 수 없습니다|Der Name oder der Dienst ist nicht bekannt|Nom ou service inconnu|Nombre o servicio desconocido|Nome ou serviço desconhecido|Неизвестное имя или служба',
  'Segmentation fault':
    '段错误|程式記憶體區段錯誤|세그멘테이션 오류|Speicherzugriffsfehler|Erreur de segmentation|Violación de segmento|Falha de segmentação|Ошибка сегментирования',
  Killed: '已杀死|強制結束|強制終了|죽었음|Getötet|Processus arrêté|Terminado (killed)|Morto|Убито',
  'cannot open shared object file':
    "无法打开共享对象文件|無法開啟共用物件|共有オブジェクトファイルを開けません|동적 오브젝트 파일을 열 수 없습니다|Kann die Shared-Object-Datei nicht öffnen|Ne peut ouvrir le fichier d'objet partagé|no se puede abrir el fichero del objeto compartido|não é possível abrir arquivo compartilhado|невозможно открыть разделяемый объектный файл|impossibile aprire il file oggetto condiviso",
  'error while loading shared libraries':
    '载入共享库时出错|載入共用函式庫時發生錯誤|共有ライブラリのロード中にエラーが発生しました|동적 라이브러리를 읽어들이는데 오류가 발생했습니다|Fehler beim Laden der Shared Libraries|erreur lors du chargement des librairies partagées|error al cargar las bibliotecas compartidas|erro ao carregar bibliotecas compartilhadas|ошибка при загрузке разделяемых библиотек',
  'invalid option':
    '不适用的选项|無效選項|無効なオプション|부적절한 옵션|Ungültige Option|option invalide|opción inválida|opção inválida|неверный ключ',
  'command not found':
    '未找到命令|指令找不到|コマンドが見つかりません|명령어를 찾을 수 없음|Kommando nicht gefunden|commande introuvable|orden no encontrada|comando não encontrado|команда не найдена|comando non trovato',
  'bad interpreter':
    '错误的解释器|不當的直譯器|誤ったインタプリタです|잘못된 인터프리터|Defekter Interpreter|mauvais interpréteur|intérprete erróneo|interpretador incorreto|неверный интерпретатор',
  'fatal error': '致命错误',
};

let translator: { english: Map<string, string>; translated: RegExp } | undefined;

function newTranslator(): NonNullable<typeof translator> {
  const english = new Map(
    Object.entries(TRANSLATIONS).flatMap(([own, others]) =>
      others.split('|').map((other) => [other, own] as const),
    ),
  );
  const phrases = [...english.keys()].join('|').replace(/[()]/g, '\\$&');
  // A program puts them first on a line, or after a colon, a bracket or a number. A sentence does not.
  const translated = new RegExp(String.raw`(?<=^|[:：(\]\d)] ?)(?:${phrases})(?!\p{L})`, 'gu');
  return { english, translated };
}

const LINE_OF_SCRIPT =
  / ?[:：] ?(?:(?:行|列|줄|Zeile|ligne|línea|linha|riga|строка) ?(\d+)|第? ?(\d+) ?[行列]) ?[:：] ?/;

/** The line as the same programs print it in English. It is too slow for whole logs. */
export function inEnglish(line: string): string {
  const { english, translated } = (translator ??= newTranslator());
  const text = line
    .replace(LINE_OF_SCRIPT, ': line $1$2: ')
    .replace(translated, (words) => english.get(words) ?? words);
  // French has a space before its colons, and Chinese has wide ones.
  return text === line ? line : text.replace(/(?<=\S) : |： ?/g, ': ');
}
