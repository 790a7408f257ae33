package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// pagesPerClearing keeps each write of clearUnusedSpace short, since incoming messages wait for it.
const pagesPerClearing = 200

// clearUnusedSpace overwrites the unused middle of a SQLite file's pages with zeros. When SQLite moves rows between
// pages, it may leave copies there, even with secure_delete, and erasing the row later doesn't reach them. VACUUM
// would remove them too, but it holds up every writer while it writes the whole file anew.
func clearUnusedSpace(ctx context.Context, reader, writer *sql.DB) error {
	numbers, err := pagesWithLeftovers(ctx, reader)
	if err != nil {
		return fmt.Errorf("look for erased text in unused space: %w", err)
	}
	for batch := range slices.Chunk(numbers, pagesPerClearing) {
		if err := clearPages(ctx, writer, batch); err != nil {
			return fmt.Errorf("clear unused space: %w", err)
		}
	}
	return nil
}

// pagesWithLeftovers reads the whole file, and returns the numbers of the pages whose unused space isn't all zeros.
func pagesWithLeftovers(ctx context.Context, db *sql.DB) ([]int64, error) {
	// A page's first byte tells its kind, but not with auto_vacuum, which Beckon never switches on, or past 2^25 pages.
	const query = `SELECT pgno, data FROM sqlite_dbpage
		WHERE (SELECT auto_vacuum = 0 AND page_count < 1 << 25 FROM pragma_auto_vacuum, pragma_page_count)`
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var numbers []int64
	for rows.Next() {
		var number int64
		var page sql.RawBytes
		if err := rows.Scan(&number, &page); err != nil {
			return nil, err
		}
		if unused := unusedSpace(page); bytes.Count(unused, []byte{0}) < len(unused) {
			numbers = append(numbers, number)
		}
	}
	return numbers, rows.Err()
}

func clearPages(ctx context.Context, db *sql.DB, numbers []int64) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		if err := clearPage(ctx, tx, number); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

// clearPage reads the page again under the write lock, since it may have changed.
func clearPage(ctx context.Context, tx *sql.Tx, number int64) error {
	var page []byte
	row := tx.QueryRowContext(ctx, `SELECT data FROM sqlite_dbpage WHERE pgno = $1`, number)
	if err := row.Scan(&page); err != nil {
		return err
	}
	clear(unusedSpace(page))
	_, err := tx.ExecContext(ctx, `UPDATE sqlite_dbpage SET data = $1 WHERE pgno = $2`, page, number)
	return err
}

// unusedSpace returns the part of a table's or an index's page that lies between the pointers to its rows and the
// rows themselves. It returns nothing for any other page, or for the first, which holds only the schema.
// The layout is that of https://sqlite.org/fileformat2.html#b_tree_pages.
func unusedSpace(page []byte) []byte {
	const (
		interiorOfIndex, interiorOfTable, leafOfIndex, leafOfTable = 2, 5, 10, 13
		rowCountOffset, rowsStartOffset, pointerSize               = 3, 5, 2
	)
	var headerSize int
	switch page[0] {
	case leafOfIndex, leafOfTable:
		headerSize = 8
	case interiorOfIndex, interiorOfTable:
		headerSize = 12
	default:
		return nil
	}
	start := headerSize + pointerSize*int(binary.BigEndian.Uint16(page[rowCountOffset:]))
	end := int(binary.BigEndian.Uint16(page[rowsStartOffset:]))
	if start > end || end > len(page) {
		return nil // The page is damaged.
	}
	return page[start:end]
}
