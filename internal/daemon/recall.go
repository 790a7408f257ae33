package daemon

import (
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

func (c *Core) meaning() *recall.Meaning {
	client := embedding.Client{Settings: func() config.Embeddings { return c.Settings.Current().Embeddings }}
	return &recall.Meaning{Embedder: client, Log: c.Log}
}

func (c *Core) vectorFiller() *recall.Filler {
	return &recall.Filler{Meaning: c.meaning(), DB: c.DB, Wanted: func(group store.Group) bool {
		return isRecalled(c.Settings.Current(), group)
	}}
}

// isRecalled keeps a history from the embeddings server if its group has recall off, or was taken off the list.
func isRecalled(settings *config.Settings, group store.Group) bool {
	for _, listed := range settings.Groups {
		if listed.Address == group.Address && group.Address != "" ||
			(listed.Address == "" || group.Address == "") && strings.EqualFold(listed.Name, group.Name) {
			return listed.Bot.Recall
		}
	}
	return group.Address == "" && settings.Bot.Recall
}
