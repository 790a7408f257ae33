package recall

import (
	"context"
	"strings"
	"time"

	"beckon/internal/store"
)

const (
	queueBatch   = 2000
	embedBatch   = 32
	fillDeadline = 2 * time.Minute
	longestRest  = time.Minute
	// probeText is what any working server can embed.
	probeText = "hello"
)

// Filler gives messages their vectors, newest first, and replaces those of another model.
type Filler struct {
	*Meaning
	DB *store.DB
	// Wanted reports whether a group's messages may be sent to the embedder.
	Wanted func(store.Group) bool

	// rest grows while the server fails.
	rest    time.Duration
	resumes time.Time
}

// Work embeds one batch for each group. It is a jobs.Work.
func (f *Filler) Work(ctx context.Context) (time.Time, error) {
	model := f.model()
	if model == 0 {
		return time.Time{}, nil
	}
	if f.DB.Now().Before(f.resumes) {
		return f.resumes, nil
	}
	var queued int
	err := f.DB.Write(ctx, func(tx *store.Tx) (err error) {
		queued, err = tx.QueueVectors(ctx, queueBatch)
		return err
	})
	if err != nil {
		return time.Time{}, err
	}
	groups, err := f.DB.GroupsToEmbed(ctx, model)
	if err != nil {
		return time.Time{}, err
	}
	var next time.Time
	if queued == queueBatch {
		next = f.DB.Now()
	}
	for _, group := range groups {
		if f.Wanted(group) {
			if err := f.fill(ctx, group, model); err != nil || f.rest > 0 {
				return f.resumes, err
			}
			next = f.DB.Now()
		}
	}
	return next, nil
}

func (f *Filler) fill(ctx context.Context, group store.Group, model store.VectorModel) error {
	batch, err := f.DB.Unembedded(ctx, group.ID, model, embedBatch)
	if err != nil {
		return err
	}
	var texts []string
	for _, m := range batch {
		if text := strings.TrimSpace(m.Text); text != "" {
			texts = append(texts, clip(text, maxEmbedRunes))
		}
	}
	vectors, err := f.embed(ctx, texts)
	if err != nil {
		if f.rest == 0 && ctx.Err() == nil {
			f.Log.Warn("embedding is put off until its server answers", "error", err)
		}
		f.rest = min(2*f.rest+time.Second, longestRest)
		f.resumes = f.DB.Now().Add(f.rest)
		return nil
	}
	f.rest = 0
	if f.model() != model {
		// The settings changed meanwhile, so either model may have made these.
		return nil
	}
	return f.DB.Write(ctx, func(tx *store.Tx) error {
		for _, m := range batch {
			var vector []byte
			if strings.TrimSpace(m.Text) != "" {
				vector, vectors = quantize(vectors[0]), vectors[1:]
			}
			if err := tx.SetVector(ctx, m, model, vector); err != nil {
				return err
			}
		}
		return nil
	})
}

// embed halves a batch that a working server refuses, down to the text at fault. That one gets no
// vector, or it would hold up all the others for good.
func (f *Filler) embed(ctx context.Context, texts []string) ([][]float32, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	vectors, err := f.ask(ctx, texts)
	if err == nil {
		return vectors, nil
	}
	if _, err := f.ask(ctx, []string{probeText}); err != nil {
		return nil, err
	}
	if len(texts) == 1 {
		// The server may only have been down for a moment.
		if vectors, err := f.ask(ctx, texts); err == nil {
			return vectors, nil
		}
		return [][]float32{nil}, nil
	}
	first, err := f.embed(ctx, texts[:len(texts)/2])
	if err != nil {
		return nil, err
	}
	second, err := f.embed(ctx, texts[len(texts)/2:])
	return append(first, second...), err
}

func (f *Filler) ask(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, cancel := context.WithTimeout(ctx, fillDeadline)
	defer cancel()
	return f.Embedder.Messages(ctx, texts)
}
