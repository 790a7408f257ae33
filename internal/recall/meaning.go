package recall

import (
	"context"
	"hash/fnv"
	"log/slog"
	"math"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// embedDeadline and scanDeadline bound what meaning adds to the wait for an answer.
	embedDeadline = 1500 * time.Millisecond
	scanDeadline  = 1500 * time.Millisecond
	// maxEmbedRunes fits the 512 tokens of the small models, in most scripts.
	maxEmbedRunes = 800
	maxAlike      = 100
)

// Embedder turns texts into vectors that are close when the texts mean the same.
type Embedder interface {
	// Model names what makes the messages' vectors, or is empty while embeddings are off.
	Model() string
	// Messages returns a vector for each text, in order. Its errors quote no text.
	Messages(ctx context.Context, texts []string) ([][]float32, error)
	// Question returns a vector to compare with those of messages.
	Question(ctx context.Context, text string) ([]float32, error)
}

// Meaning finds messages through their vectors, which a Filler keeps up.
type Meaning struct {
	Embedder Embedder
	Log      *slog.Logger
}

// model is zero while embeddings are off.
func (m *Meaning) model() store.VectorModel {
	name := m.Embedder.Model()
	if name == "" {
		return 0
	}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return store.VectorModel(hash.Sum32()) + 1
}

// nearest scores the messages closest to a text from 0 to 1. It finds none if the server fails.
func (m *Meaning) nearest(ctx context.Context, db *store.DB, group chat.GroupID, text string) (scores, error) {
	model := m.model()
	if model == 0 || text == "" {
		return nil, nil
	}
	brief, cancel := context.WithTimeout(ctx, embedDeadline)
	defer cancel()
	wanted, err := m.Embedder.Question(brief, clip(text, maxEmbedRunes))
	if err != nil {
		m.Log.Warn("searching by words alone", "error", err)
		return nil, ctx.Err()
	}
	target, found, floor := quantize(wanted), scores{}, math.Inf(-1)
	end := time.Now().Add(scanDeadline)
	err = db.EachVector(ctx, group, model, func(id chat.MessageID, vector []byte) bool {
		if similarity, ok := cosine(target, vector); ok && similarity > floor {
			if found[id] = similarity; len(found) == 4*maxAlike {
				found, floor = found.keep(maxAlike)
			}
		}
		return time.Now().Before(end)
	})
	found, floor = found.keep(maxAlike)
	return found.stretch(floor), err
}

// quantize keeps a vector's direction in a signed byte for each dimension.
func quantize(vector []float32) []byte {
	var largest float64
	for _, v := range vector {
		largest = max(largest, math.Abs(float64(v)))
	}
	if largest == 0 {
		return nil
	}
	packed := make([]byte, len(vector))
	for i, v := range vector {
		packed[i] = byte(int8(math.Round(float64(v) / largest * math.MaxInt8)))
	}
	return packed
}

func cosine(a, b []byte) (similarity float64, ok bool) {
	if len(a) != len(b) || len(a) == 0 {
		return 0, false
	}
	var ab, aa, bb int64
	for i := range a {
		x, y := int64(int8(a[i])), int64(int8(b[i]))
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb)), true
}
