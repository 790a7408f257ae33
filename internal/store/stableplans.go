package store

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"reflect"

	"modernc.org/libc"
	sqlitelib "modernc.org/sqlite/lib"
)

// keepPlansStable turns on SQLite's "query planner stability guarantee" for a connection. Without it, SQLite
// compiles a statement again whenever an argument changes that might suggest another plan. FTS5 then compiles its
// own statements twice for each term that is looked up.
//
// In return, a query that needs a partial index must spell out the index's condition, without arguments.
func keepPlansStable(conn driver.Conn) error {
	// The driver has no option for this, and doesn't export its handle.
	handle := reflect.ValueOf(conn).Elem().FieldByName("db")
	if handle.Kind() != reflect.Uintptr {
		return errors.New("find SQLite's handle: the driver has changed")
	}
	thread := libc.NewTLS()
	defer thread.Close()

	const on, noResult = int32(1), uintptr(0)
	args := libc.NewVaList(on, noResult)
	defer libc.Xfree(thread, args)
	code := sqlitelib.Xsqlite3_db_config(thread, uintptr(handle.Uint()), sqlitelib.SQLITE_DBCONFIG_ENABLE_QPSG, args)
	if code != sqlitelib.SQLITE_OK {
		return fmt.Errorf("keep SQLite's plans stable: error %d", code)
	}
	return nil
}
