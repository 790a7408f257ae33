package store_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const erasedWord = "zqxjvkw"

// addAndDeleteMany stores messages of all sizes, and deletes four in five of them in a random order, which makes
// SQLite move rows between pages. It returns the texts of the others.
func (r *rig) addAndDeleteMany(count int) (kept []string) {
	dice := rand.New(rand.NewPCG(1, 2))
	var doomed []string
	r.write(func(tx *store.Tx) error {
		for i := range count {
			id, text := fmt.Sprint("M", i), strings.Repeat(erasedWord+" ", 1+dice.IntN(60))
			if dice.IntN(5) == 0 {
				// Some are longer than a page, and begin their further pages with every kind of byte.
				text = id + strings.Repeat("\r\n", dice.IntN(20)*dice.IntN(20)*dice.IntN(20))
				kept = append(kept, text)
			} else {
				doomed = append(doomed, id)
			}
			_, err := tx.AddMessage(r.ctx, store.Message{
				Group: r.group, Sender: r.dana, ExternalID: id, Source: chat.SourceWhatsApp, Kind: chat.KindText,
				Time: r.Now(), Text: text,
			})
			must(r.t, err)
		}
		return nil
	})
	r.write(func(tx *store.Tx) error {
		for _, place := range dice.Perm(len(doomed)) {
			must(r.t, tx.DeleteMessage(r.ctx, r.group, doomed[place], r.dana.ID))
		}
		return nil
	})
	return kept
}

func (r *rig) fileHolds(text string) bool {
	content, err := os.ReadFile(r.location)
	must(r.t, err)
	return bytes.Contains(content, []byte(text))
}

func TestAScrubRemovesCopiesOfRowsThatWereMoved(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	r := newRig(t)
	kept := r.addAndDeleteMany(1_500)
	_, err := r.raw.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	must(t, err)
	expect(t, "in the file without a scrub", r.fileHolds(erasedWord), true)

	scrubbed, err := r.Scrub(r.ctx)
	must(t, err)
	expect(t, "scrubbed", scrubbed, true)
	expect(t, "in the file", r.fileHolds(erasedWord), false)
	expect(t, "integrity", strings.Join(texts(t, r.raw, `PRAGMA integrity_check`), "\n"), "ok")
	left := texts(t, r.raw, `SELECT text FROM messages ORDER BY id`)
	expect(t, "the others are whole", strings.Join(left, "") == strings.Join(kept, ""), true)
}

// With auto_vacuum, some pages hold pointers that look like a header. Clearing those would damage the file.
func TestAScrubLeavesAFileWithAutoVacuumWhole(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	r := newRig(t)
	_, err := r.raw.Exec(`PRAGMA auto_vacuum = INCREMENTAL; VACUUM;
		CREATE TABLE filler AS SELECT zeroblob(2 << 20) AS bytes;
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
		INSERT INTO filler (bytes) SELECT zeroblob(3000) FROM n`)
	must(t, err)
	_, err = r.Scrub(r.ctx)
	must(t, err)
	expect(t, "integrity", strings.Join(texts(t, r.raw, `PRAGMA integrity_check`), "\n"), "ok")
}

func TestOnlyALargeFileNeedsAPauseBetweenScrubs(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	r := newRig(t)
	pause, err := r.PauseBetweenScrubs(r.ctx)
	must(t, err)
	expect(t, "pause of a new file", pause, 0)
	_, err = r.raw.Exec(`CREATE TABLE filler AS SELECT zeroblob(21 << 20)`)
	must(t, err)
	pause, err = r.PauseBetweenScrubs(r.ctx)
	must(t, err)
	expect(t, "pause at 21 MiB", pause, time.Second)
}
