package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"

	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/formats/sqltext"
)

// session is a connection to a server.
type session struct {
	*pgconn.PgConn
	types map[typeID]sqlType
}

const (
	// loginWait is how long a server has to answer, unless the user has set that.
	loginWait = 30 * time.Second
	// cancelWait is how long a server has to stop a query, or to hear goodbye.
	cancelWait = 2 * time.Second
)

// connect logs in as psql does, with the PG variables and the password file.
func connect(ctx context.Context, address string) (*session, error) {
	if secret.IsGarbled(address) {
		return nil, errors.New("in a user's name or a password, write @ as %40 and / as %2F")
	}
	if !strings.Contains(address, "connect_timeout=") && os.Getenv("PGCONNECT_TIMEOUT") == "" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, loginWait, fmt.Errorf("the server did not answer in %s", loginWait))
		defer cancel()
	}
	conn, err := pgconn.Connect2(ctx, address, pgconn.ConnectOptions2{
		// Hanging up would leave the server working on the query.
		BuildContextWatcherHandler: func(conn *pgconn.PgConn) ctxwatch.Handler {
			return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: cancelWait}
		},
	})
	var refusal *pgconn.PgError
	switch {
	case err == nil:
		return &session{PgConn: conn, types: map[typeID]sqlType{}}, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.As(err, &refusal):
		return nil, fmt.Errorf("the server refused the login: %s", refusal.Message)
	}
	return nil, fmt.Errorf("cannot reach the server: %s", secret.Hide(err.Error(), secret.In(address)))
}

// begin connects, and starts a transaction that only reads and sees one snapshot.
// It is never committed. The settings fix how values are printed. The time zone
// stays the user's, because it decides what a query such as at::date gives.
func begin(ctx context.Context, at driver.Address) (*session, error) {
	s, err := connect(ctx, at.URL)
	if err != nil {
		return nil, err
	}
	settings := "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
	if at.Snapshot != "" {
		settings += "SET TRANSACTION SNAPSHOT " + sqltext.Literal(at.Snapshot) + ";"
	}
	settings += `SET client_encoding = 'UTF8'; SET DateStyle = ISO; SET IntervalStyle = postgres;
		SET extra_float_digits = 3; SET bytea_output = hex; SET synchronize_seqscans = off;
		SELECT set_config('lock_timeout', '5s', true) WHERE current_setting('lock_timeout') = '0';`
	if at.Schema != "" {
		settings += "SET search_path = " + sqltext.Quote(at.Schema)
	}
	if err := s.exec(ctx, settings); err != nil {
		s.close()
		return nil, explain(ctx, err)
	}
	return s, nil
}

func (s *session) close() {
	ctx, cancel := context.WithTimeout(context.Background(), cancelWait)
	defer cancel()
	_ = s.Close(ctx) // the server ends the transaction either way
}

func (s *session) exec(ctx context.Context, statements string) error {
	return s.Exec(ctx, statements).Close()
}

// query returns a small result as text, with null as "".
func (s *session) query(ctx context.Context, query string, arguments ...string) ([][]string, error) {
	values := make([][]byte, len(arguments))
	for i, argument := range arguments {
		values[i] = []byte(argument)
	}
	result := s.ExecParams(ctx, query, values, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], string(cell))
		}
	}
	return rows, result.Err
}

// explain puts the cause before the server's or the system's words. The codes are
// those of the appendix "PostgreSQL Error Codes".
func explain(ctx context.Context, err error) error {
	const readOnlyTransaction, lockNotAvailable = "25006", "55P03"
	var server *pgconn.PgError
	var network *net.OpError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.As(err, &network), errors.Is(err, pgconn.ErrConnClosed):
		return fmt.Errorf("the connection to the server was lost: %w", err)
	case !errors.As(err, &server):
		return err
	case server.SeverityUnlocalized == "FATAL":
		return fmt.Errorf("the connection to the server was lost: %s", server.Message)
	case server.Code == readOnlyTransaction, server.Routine == "exec_parse_message": // or several statements
		return fmt.Errorf("%w: %s", sqltext.ErrWrites, server.Message)
	case server.Code == lockNotAvailable:
		return fmt.Errorf("another session has it locked: %s", server.Message)
	}
	return errors.New(server.Message)
}
