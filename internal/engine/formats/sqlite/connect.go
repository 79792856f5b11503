package sqlite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
	"github.com/ncruces/go-sqlite3/ext/rtree"
	"github.com/ncruces/go-sqlite3/util/ioutil"
	"github.com/ncruces/go-sqlite3/vfs/readervfs"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
)

// lockWait is how long a writer may keep the database locked.
var lockWait = 3 * time.Second

// database is a connection.
type database struct {
	*sqlite3.Conn
	// isolated means that what others write to the file cannot change what is read.
	isolated bool
	// release, unless it is nil, frees what the connection reads from.
	release func()
}

// connect opens a database for reading, in a transaction. It makes and changes no
// file beside it, as SQLite does even for a reader if there is a write-ahead log.
func connect(ctx context.Context, at driver.Address) (*database, error) {
	db := &database{}
	uri, err := db.locate(at)
	if db.isolated {
		_ = at.File.Close() // it would report writes to the file, which cannot reach what is read
	}
	if err == nil {
		err = db.open(ctx, uri, sqlite3.OPEN_READONLY)
	}
	if err == nil {
		err = errors.Join(db.BusyTimeout(lockWait), db.Exec("PRAGMA query_only = on; PRAGMA cell_size_check = on; BEGIN"))
	}
	if err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}

func (db *database) open(ctx context.Context, uri string, mode sqlite3.OpenFlag) (err error) {
	db.Conn, err = sqlite3.OpenFlags(uri, mode|sqlite3.OPEN_URI)
	if err != nil {
		return err
	}
	db.SetInterrupt(ctx)
	db.Limit(sqlite3.LIMIT_ATTACHED, 0) // no statement reaches another file
	return errors.Join(fts5.Register(db.Conn), rtree.Register(db.Conn))
}

// locate returns the URI under which to open a database.
func (db *database) locate(at driver.Address) (string, error) {
	if at.Snapshot != "" {
		db.isolated = true
		return uriOf(at.Snapshot) + "?immutable=1", nil
	}
	var log string
	file := at.File
	path, err := filepath.EvalSymlinks(file.Path) // the log is beside the real file
	if file.Path != "" {
		if err != nil {
			return "", err
		}
		log = logHeader(path)
	}
	var header [20]byte
	_, _ = file.Reader().ReadAt(header[:], 0) // SQLite reports a file that is too short
	pageSize, usesLog := int64(header[16])<<8|int64(header[17])<<16, header[18] == 2
	if isDatabase(header[:16]) && pageSize > 0 && file.Size%pageSize != 0 { // SQLite would fill the page with zeros
		return "", errors.New("the database is damaged: the file ends within a page")
	}
	if file.Path == "" || log == "" && usesLog {
		// The bytes are the whole database. Closing the blob reports a change to them.
		name := rand.Text()
		readervfs.Create(name, ioutil.NewSizeReaderAt(file.Reader()))
		db.release = func() { readervfs.Delete(name) }
		return "file:" + name + "?vfs=reader", nil
	}
	db.isolated = true
	if log != "" {
		path, err = db.copyWithLog(path, log)
	}
	return uriOf(path), err
}

func uriOf(path string) string { return "file:" + url.PathEscape(filepath.ToSlash(path)) }

// snapshot copies the database to a temporary file, whose path is the id. To keep a
// transaction open instead would lock writers out for the whole comparison.
func snapshot(ctx context.Context, at driver.Address) (id string, release func(), err error) {
	db, err := connect(ctx, at)
	if err != nil {
		return "", nil, explain(ctx, err)
	}
	defer db.close()
	dir, err := os.MkdirTemp("", "parity-sqlite-")
	if err != nil {
		return "", nil, err
	}
	id, release = filepath.Join(dir, "snapshot"), func() { _ = os.RemoveAll(dir) }
	if err := db.Backup("main", uriOf(id)); err != nil {
		release()
		return "", nil, explain(ctx, err)
	}
	return id, release, nil
}

// logHeader returns the header of a database's write-ahead log, or "" if there is
// no log. The header changes whenever the log starts over.
func logHeader(path string) string {
	const headerBytes = 32
	log, err := os.Open(path + "-wal")
	if errors.Is(err, os.ErrNotExist) {
		return ""
	} else if err != nil {
		return "unreadable" // copying it will say why
	}
	defer log.Close() //nolint:errcheck // only read
	header, _ := io.ReadAll(io.LimitReader(log, headerBytes))
	return string(header)
}

// copyWithLog returns the path of a temporary copy. The log is copied last, so it
// has every page that a writer moved into the database meanwhile, unless it started
// over. Then a writer is at work, and the original is read under SQLite's locks.
func (db *database) copyWithLog(path, header string) (string, error) {
	dir, err := os.MkdirTemp("", "parity-sqlite-")
	if err != nil {
		return "", err
	}
	db.release = func() { _ = os.RemoveAll(dir) }
	copied := filepath.Join(dir, "copy")
	err = errors.Join(filetree.Copy(copied, path), filetree.Copy(copied+"-wal", path+"-wal"))
	if logHeader(path) != header {
		return path, nil
	}
	return copied, err
}

// close also closes the statements. Nothing is left to save, so it cannot fail.
func (db *database) close() {
	if db.Conn != nil {
		for _, statement := range slices.Collect(db.Stmts()) {
			_ = statement.Close()
		}
		_ = db.Close()
	}
	if db.release != nil {
		db.release()
	}
}

// texts returns the first column of a query's rows.
func (db *database) texts(query string, arguments ...string) (texts []string, err error) {
	rows, _, err := db.Prepare(query)
	if err != nil {
		return nil, err
	}
	for i, argument := range arguments {
		err = errors.Join(err, rows.BindText(i+1, argument))
	}
	for rows.Step() {
		texts = append(texts, rows.ColumnText(0))
	}
	return texts, errors.Join(err, rows.Err())
}

// explain puts the cause before SQLite's own words, where those do not give it.
func explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, sqlite3.READONLY_ROLLBACK):
		return errors.New("a program stopped while it was writing the database: open it once with sqlite3, which undoes that from the journal")
	case errors.Is(err, sqlite3.BUSY):
		return errors.New("the database is locked by a program that is writing it")
	case errors.Is(err, sqlite3.CORRUPT):
		return fmt.Errorf("the database is damaged: %w", err)
	case errors.Is(err, sqlite3.NOTADB):
		return errors.New("it is not a database, or it is damaged or encrypted")
	}
	return err
}
