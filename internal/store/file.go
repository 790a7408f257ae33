package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"modernc.org/sqlite"
)

// These are the ways in which a File can stop being what the next start would open.
var (
	// ErrDisplaced is the only one of these that Restore repairs.
	ErrDisplaced   = errors.New("was deleted, moved or replaced while it was open")
	ErrFolderMoved = errors.New("was moved with its folder while it was open; " +
		"move the folder back, or restart Beckon with --home naming the new place")
	ErrOverwritten = errors.New(`was overwritten while it was open; stop Beckon and run "beckon doctor"`)
)

// durableOptions make a commit last through a power cut. On macOS that takes fullfsync, which Linux ignores.
const durableOptions = "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"

// File is an open SQLite database, which knows whether its files are still at their paths. SQLite itself
// goes on committing to a deleted file without a complaint.
type File struct {
	path string

	mu        sync.Mutex
	handles   *handles
	pools     []filePool
	restoring bool
	// scratch is the unnamed file that checkFreeSpace writes to. It is nil before the first check.
	scratch *os.File
}

type filePool struct {
	db   *sql.DB
	idle int
}

// handles keep one set of files open, and so readable, whatever happens to their names.
type handles struct {
	folder *os.Root
	// anchor outlives the pools' connections. Without it, SQLite would delete and recreate the log.
	anchor     *sql.Conn
	anchorPool *sql.DB
	// header is closed last, since closing any descriptor of a file drops this process's locks on it.
	header *os.File
	// opened has the identity of each file, by its suffix.
	opened      map[string]fs.FileInfo
	largest     int64
	overwritten bool
}

// fileSuffixes returns the name endings of a database itself, of its write-ahead log and of the log's index.
func fileSuffixes() []string { return []string{"", "-wal", "-shm"} }

// OpenFile opens a database, and creates it if need be. The caller closes its pools before the File.
func OpenFile(ctx context.Context, path string) (*File, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	// SQLite puts the log beside the target of a symbolic link.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	opened, err := openHandles(ctx, path)
	if err != nil {
		return nil, err
	}
	return &File{path: path, handles: opened}, nil
}

// createPrivate creates a missing file that only its owner can read. SQLite would make it readable by all, and
// would give its log the same mode.
func createPrivate(path string) error {
	if exists(path) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func openHandles(ctx context.Context, path string) (*handles, error) {
	h := &handles{opened: map[string]fs.FileInfo{}}
	if err := h.open(ctx, path); err != nil {
		return nil, errors.Join(err, h.close())
	}
	return h, nil
}

func (h *handles) open(ctx context.Context, path string) (err error) {
	h.folder, err = os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	h.anchorPool, err = connect(path, "_pragma=busy_timeout(10000)&"+durableOptions)
	if err != nil {
		return err
	}
	h.anchor, err = h.anchorPool.Conn(ctx)
	if err != nil {
		return err
	}
	// A connection opens the log at its first read.
	if _, err := h.anchor.ExecContext(ctx, `PRAGMA schema_version`); err != nil {
		return err
	}
	for _, suffix := range fileSuffixes() {
		h.opened[suffix], err = os.Stat(path + suffix)
		if err != nil {
			return err
		}
	}
	h.header, err = os.Open(path)
	return err
}

// close closes whichever handles are open, so it also works after open has failed midway.
func (h *handles) close() error {
	var errs []error
	if h.anchor != nil {
		errs = append(errs, h.anchor.Close())
	}
	if h.anchorPool != nil {
		errs = append(errs, h.anchorPool.Close())
	}
	if h.header != nil {
		errs = append(errs, h.header.Close())
	}
	if h.folder != nil {
		errs = append(errs, h.folder.Close())
	}
	return errors.Join(errs...)
}

// Check returns an error if the next start would not find what is committed now.
func (f *File) Check() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.restoring {
		return fmt.Errorf("%s %w", f.path, ErrDisplaced)
	}
	return f.handles.check(f.path)
}

func (h *handles) check(path string) error {
	if h.wasOverwritten() {
		return fmt.Errorf("%s %w", path, ErrOverwritten)
	}
	for _, suffix := range fileSuffixes() {
		if h.isAt(path, suffix) {
			continue
		}
		// The folder's handle follows a move, so a file that is still in the folder was moved with it.
		if h.isInOpenFolder(path, suffix) {
			return fmt.Errorf("%s %w", path, ErrFolderMoved)
		}
		return fmt.Errorf("%s %w", path+suffix, ErrDisplaced)
	}
	return nil
}

func (h *handles) isInOpenFolder(path, suffix string) bool {
	found, err := h.folder.Stat(filepath.Base(path) + suffix)
	if err != nil {
		return false
	}
	return os.SameFile(found, h.opened[suffix])
}

// isAt reports whether the file that was opened with this suffix is still at its path.
func (h *handles) isAt(path, suffix string) bool {
	found, err := os.Stat(path + suffix)
	if err != nil {
		return false
	}
	return os.SameFile(found, h.opened[suffix])
}

// wasOverwritten reports whether something was copied onto the file, which leaves its identity the same. A database
// in use never shrinks, and its header says that it has a write-ahead log. A backup's header doesn't.
func (h *handles) wasOverwritten() bool {
	const formatOffset, formatWithLog = 18, 2
	info, err := h.header.Stat()
	if err != nil {
		return h.overwritten // A failing disk shows in the writes.
	}
	format := []byte{formatWithLog}
	_, _ = h.header.ReadAt(format, formatOffset) // A file that is too short for this has shrunk.
	hasShrunk := info.Size() < max(h.largest, h.opened[""].Size())
	if hasShrunk || format[0] != formatWithLog {
		h.overwritten = true
	}
	h.largest = info.Size()
	return h.overwritten
}

// Pool returns connections with some options, and keeps up to idle of them open.
func (f *File) Pool(options string, idle int) (*sql.DB, error) {
	connector, err := sqlite.NewConnector(dataSource(f.path, options))
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(checkedConnector{connector, f})
	db.SetMaxIdleConns(idle)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pools = append(f.pools, filePool{db, idle})
	return db, nil
}

// checkedConnector opens no connection while the files are displaced. It would create new ones, and mix
// them with those that are left.
type checkedConnector struct {
	driver.Connector
	file *File
}

func (c checkedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.file.Check(); err != nil {
		// The link withholds a message only after an error that it knows as the database's.
		return nil, fmt.Errorf("%w (%w)", err, driver.ErrBadConn)
	}
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return newReusingConn(conn)
}

// Close empties the log into the database, unless another process has it open.
func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.scratch != nil {
		_ = f.scratch.Close() // It holds nothing.
	}
	return f.handles.close()
}

// connect makes one connection to a file, without checking that the file is in place.
func connect(path, options string) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", dataSource(path, options))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	pool.SetMaxOpenConns(1)
	return pool, nil
}

func dataSource(path, options string) string {
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()
}
