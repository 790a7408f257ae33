package command

import (
	"context"
	"strings"
	"unicode/utf8"

	"beckon/internal/checklist"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// showLists shows one list or all of them, for every group in scope. In the owner's direct chat, a group's name may
// come before the list's.
func (c *Invocation) showLists(ctx context.Context) (string, error) {
	title := c.rest
	if !c.Chat.IsGroup() {
		if named, rest, found := c.Settings.GroupNamedIn(c.rest); found {
			c.scope, title = &named, rest
		}
	}
	c.reply.IsLong = true
	return c.describeEachGroup(func(listed config.Group) (string, error) {
		group, err := control.StoredGroupID(ctx, c.Tx.Reader, listed)
		if err != nil {
			return "", err
		}
		items, err := c.Tx.Lessons(ctx, group, store.LessonItem)
		if err != nil {
			return "", err
		}
		text, shown := c.describeLists(checklist.FromItems(items), title)
		c.reply.Lessons = append(c.reply.Lessons, shown...)
		if !c.Public {
			text = listed.Name + ":\n" + text
		}
		return text, nil
	})
}

// describeLists shows the list with a title, or with none all of them. Where they would make too long a reply, or
// the title is unknown, it names them. It also returns the items whose words it has.
func (c *Invocation) describeLists(lists []checklist.List, title string) (text string, shown []store.Lesson) {
	if len(lists) == 0 {
		return c.language.Lists.None, nil
	}
	if title == "" && len(lists) > 1 {
		if text, shown, fits := c.showEveryList(lists); fits {
			return text, shown
		}
	} else if meant, exists := checklist.Meant(lists, title); exists {
		return meant.Show(), meant.Items
	}
	titles, shown := checklist.Titles(lists)
	return c.language.Lists.Which + "\n" + titles, shown
}

func (c *Invocation) showEveryList(lists []checklist.List) (text string, shown []store.Lesson, fits bool) {
	var paragraphs []string
	for _, l := range lists {
		paragraphs = append(paragraphs, l.Show())
		shown = append(shown, l.Items...)
		text = strings.Join(paragraphs, "\n\n")
		if utf8.RuneCountInString(c.Bot.Prefix+text) > c.Bot.MaxReplyChars {
			return "", nil, false
		}
	}
	return text, shown, true
}
