package store_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/storetest"
)

// Each of these queries describes a part of a schema in lines that begin with a table's name. The queries for the
// two engines give the same line for the same thing.

func sqliteSchemaQueries() []string {
	const tables = ` FROM sqlite_schema t, `
	const own = ` WHERE t.type IN ('table', 'view') AND t.name NOT LIKE 'sqlite_%' `
	return []string{
		// A view's columns have no constraints of their own.
		`SELECT t.name || ': column ' || c.name || ' ' || LOWER(c.type) || CASE WHEN t.type = 'view' THEN '' ELSE
			IIF(c."notnull" OR c.pk > 0, ' not null', '') || COALESCE(' default ' || c.dflt_value, '') END` +
			tables + `pragma_table_info(t.name) c` + own,
		`SELECT t.name || ': primary key ' || string_agg(c.name, ', ' ORDER BY c.pk)` +
			tables + `pragma_table_info(t.name) c` + own + `AND c.pk > 0 GROUP BY t.name`,
		`SELECT name || ': generates IDs' FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'`,
		`SELECT t.name || ': foreign key ' || k."from" || ' to ' || k."table"
			|| IIF(k.on_delete = 'CASCADE', ', cascading', '')` + tables + `pragma_foreign_key_list(t.name) k` + own,
		`SELECT t.name || ': ' || IIF(i."unique", 'unique key ', 'index ' || i.name || ' ')
			|| string_agg(c.name, ', ' ORDER BY c.seqno) || IIF(i.partial, ' (partial)', '')` +
			tables + `pragma_index_list(t.name) i, pragma_index_info(i.name) c` + own +
			`AND i.origin <> 'pk' GROUP BY i.name`,
	}
}

func postgresSchemaQueries() []string {
	return []string{
		`SELECT table_name || ': column ' || column_name || ' '
			|| CASE data_type WHEN 'bigint' THEN 'integer' WHEN 'bytea' THEN 'blob' WHEN 'double precision' THEN 'real'
				WHEN 'text' THEN 'text' ELSE 'unexpected ' || data_type END
			|| CASE is_nullable WHEN 'NO' THEN ' not null' ELSE '' END
			|| COALESCE(' default ' || replace(column_default, '::text', ''), '')
		FROM information_schema.columns WHERE table_schema = 'public'`,
		`SELECT table_name || ': generates IDs'
		FROM information_schema.columns WHERE table_schema = 'public' AND is_identity = 'YES'`,
		`SELECT t.relname || ': foreign key ' || a.attname || ' to ' || k.confrelid::regclass::text
			|| CASE k.confdeltype WHEN 'c' THEN ', cascading' ELSE '' END
		FROM pg_constraint k JOIN pg_class t ON t.oid = k.conrelid
			JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)
		WHERE k.contype = 'f'`,
		`SELECT t.relname || ': '
			|| CASE WHEN i.indisprimary THEN 'primary key ' WHEN i.indisunique THEN 'unique key '
				ELSE 'index ' || i.indexrelid::regclass::text || ' ' END
			|| (SELECT string_agg(replace(pg_get_indexdef(i.indexrelid, n, true), '"', ''), ', ' ORDER BY n)
				FROM generate_series(1, i.indnkeyatts) n)
			|| CASE WHEN i.indpred IS NULL THEN '' ELSE ' (partial)' END
		FROM pg_index i JOIN pg_class t ON t.oid = i.indrelid WHERE t.relnamespace = 'public'::regnamespace`,
	}
}

// difference excuses the lines of a schema that begin in some way.
type difference struct{ prefix, reason string }

func intendedDifferences() []difference {
	const endsWithID = "SQLite ends every index with the row's ID by itself, and PostgreSQL must be told to"
	return []difference{
		{"goose_db_version:", "goose makes its own table for each engine"},
		{"message_terms", "SQLite searches through an FTS5 table and its shadow tables"},
		{"messages: index messages_by_term ", "PostgreSQL searches through a GIN index"},
		{"transfers:", "only several nodes pass attachments to each other, and they need PostgreSQL"},
		{"messages: index messages_by_time ", endsWithID},
		{"messages: index messages_by_member ", endsWithID},
		{"messages: index messages_polls ", endsWithID},
		{"messages: index messages_events ", endsWithID},
		{"decisions: index decisions_on_calls ", endsWithID},
		{"decisions: index decisions_on_failures ", endsWithID},
		{"summaries: index summaries_digests ", endsWithID},
	}
}

func describeSchema(t *testing.T, location string, queries []string) []string {
	t.Helper()
	storetest.OpenAt(t, location, time.Now)
	raw := openRaw(t, location)
	var lines []string
	for _, query := range queries {
		found := texts(t, raw, query)
		if len(found) == 0 {
			t.Fatalf("this query found nothing: %s", query)
		}
		lines = append(lines, found...)
	}
	return lines
}

func TestTheTwoSchemasAgree(t *testing.T) {
	t.Parallel()
	inPostgres := describeSchema(t, storetest.Postgres(t), postgresSchemaQueries())
	inSQLite := describeSchema(t, filepath.Join(t.TempDir(), "beckon.db"), sqliteSchemaQueries())

	intended := intendedDifferences()
	isUsed := map[difference]bool{}
	compare := func(engine string, lines, others []string) {
		for _, line := range lines {
			if slices.Contains(others, line) {
				continue
			}
			i := slices.IndexFunc(intended, func(d difference) bool { return strings.HasPrefix(line, d.prefix) })
			if i < 0 {
				t.Errorf("only %s has %q; change the other engine too, or list the difference", engine, line)
				continue
			}
			isUsed[intended[i]] = true
		}
	}
	compare("SQLite", inSQLite, inPostgres)
	compare("PostgreSQL", inPostgres, inSQLite)
	for _, d := range intended {
		if !isUsed[d] {
			t.Errorf("%q is listed as different because %s, but the schemas agree there", d.prefix, d.reason)
		}
	}
}
