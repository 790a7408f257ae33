package jobs

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"beckon/internal/storetest"
)

func TestAKilledWorkersJobIsCleared(t *testing.T) {
	cluster, err := OpenCluster(t.Context(), storetest.Postgres(t), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer cluster.Close()
	var id int64
	err = cluster.pool.QueryRow(t.Context(), `
		INSERT INTO river_job (kind, queue, args, state, attempt, max_attempts, attempted_at)
		VALUES ('wake', 'answer', '{"queue":"answer"}', 'running', 1, 3, now() - interval '2 days')
		RETURNING id`).Scan(&id)
	if err != nil {
		t.Fatal(err)
	}

	ctx, stop := context.WithTimeout(t.Context(), 45*time.Second)
	var dispatching sync.WaitGroup
	defer dispatching.Wait()
	defer stop()
	dispatching.Go(func() {
		idle := func(context.Context) (time.Time, error) { return time.Time{}, nil }
		if err := cluster.Dispatch(ctx, Queue{Name: "answer", Bell: NewBell(), Work: idle, Workers: 1}); err != nil {
			t.Error(err)
		}
	})
	for state := "running"; state == "running"; <-time.After(50 * time.Millisecond) {
		err := cluster.pool.QueryRow(ctx, `SELECT state::text FROM river_job WHERE id = $1`, id).Scan(&state)
		if err != nil {
			t.Fatalf("the job was never rescued: %v", err)
		}
	}
}
