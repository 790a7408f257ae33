package daemon

import (
	"context"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model/embedding"
	"beckon/internal/recall"
	"beckon/internal/store"
)

// Recaller searches the histories in db, by meaning too while embeddings are set up.
func (c *Core) Recaller(db *store.DB) *recall.Recaller {
	return &recall.Recaller{DB: db, Meaning: c.meaning()}
}

// Reindexer rebuilds an outdated search index, whether or not the bot runs.
func (c *Core) Reindexer() *recall.Reindexer { return &recall.Reindexer{DB: c.DB, Log: c.Log} }

// StartReindexing runs a Reindexer until the returned function is called, which waits for it.
func (c *Core) StartReindexing(ctx context.Context) (stop func()) {
	return c.startWorkers(ctx, []worker{{"reindex", nil, c.Reindexer().Work}})
}

func (c *Core) meaning() *recall.Meaning {
	client := embedding.Client{Settings: func() config.Embeddings { return c.Settings.Current().Embeddings }}
	return &recall.Meaning{Embedder: client, Log: c.Log}
}

func (c *Core) vectorFiller() *recall.Filler {
	return &recall.Filler{Meaning: c.meaning(), DB: c.DB, Wanted: func(group store.Group) bool {
		return isRecalled(c.Settings.Current(), group)
	}}
}

// isRecalled reports whether a group's history may be sent to the embeddings server. It may not if the group
// has recall off, or was taken off the list. One that was only ever imported has the general setting.
func isRecalled(settings *config.Settings, group store.Group) bool {
	for _, listed := range settings.Groups {
		if isSameGroup(listed, group) {
			return listed.Bot.Recall
		}
	}
	return group.Address == "" && settings.Bot.Recall
}

// isSameGroup compares addresses where both have one, and otherwise names.
func isSameGroup(listed config.Group, stored store.Group) bool {
	if listed.Address != "" && stored.Address != "" {
		return listed.Address == stored.Address
	}
	return strings.EqualFold(listed.Name, stored.Name)
}
