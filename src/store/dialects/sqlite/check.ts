import type { SqliteFile } from './sqlite-file.js';
import { Writer } from './writer.js';

/** Reads the whole file on a thread of its own, and notes any damage as the file's fault. It never rejects. */
export async function checkFile(file: SqliteFile): Promise<void> {
  const thread = new Writer(file);
  try {
    const { rows } = await thread.execute({ sql: 'select * from pragma_quick_check(1)', parameters: [] });
    const [finding] = Object.values(rows[0] as object);
    if (finding !== 'ok')
      file.explain(Object.assign(new Error(String(finding).replace(/\s+/g, ' ')), { code: 'SQLITE_CORRUPT' }));
  } catch {
    // The thread has noted whatever says something of the file.
  }
  await thread.close();
}
