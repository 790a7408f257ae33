package config

import (
	"cmp"
	"slices"
	_ "time/tzdata" // A static binary may run where there is no zone database.

	"beckon/internal/phrase"
)

const (
	maxNameChars      = 64
	maxGroupNameChars = 200
	maxPathChars      = 4096
	maxGroups         = 1000
)

// key is one setting. Its setter checks a value and stores it in the draft that made the key.
type key struct {
	name string
	set  setter
}

// draft is the settings while they are being read. Its references name files that are read afterwards.
type draft struct {
	Settings
	bot               botDraft
	keyFile           reference
	embeddingsKeyFile reference
	transcribeKeyFile reference
	speakKeyFile      reference
	backupDir         reference
}

// botDraft is the [bot] section or one group's overrides of it.
type botDraft struct {
	Bot
	// The name and the triggers are kept apart from Bot's until it is known which of them were set.
	name     string
	triggers []string
	persona  reference
}

// groupDraft is one [[groups]] entry while it is being read.
type groupDraft struct {
	Group
	bot botDraft
}

func defaults() draft {
	settings := defaultSettings()
	return draft{Settings: settings, bot: botDraft{Bot: settings.Bot}}
}

// Keys lists every setting by its full name, such as "bot.cooldown" or "groups.id".
// A group's overrides of "timezone" and of the [bot] keys are not repeated.
func Keys() []string {
	groupKeys := prefixKeys(groupsSection, new(groupDraft).ownKeys())
	return keyNames(slices.Concat(new(draft).keys(), groupKeys))
}

// keys are all the settings outside [[groups]]. Their order is that of the lists in error messages.
func (d *draft) keys() []key {
	keys := []key{
		{"timezone", zone(&d.bot.Location)},
		{"owners", list(&d.Owners, 100, ParsePhone)},
		{"alert_command", list(&d.AlertCommand, 100, parseArgument)},
		{KeyAlertURL, text(&d.AlertURL, parseSecretURL)},
		{KeyHeartbeatURL, text(&d.HeartbeatURL, parseSecretURL)},
		{"database", text(&d.Database, parseDatabaseURL)},
		{"bot.name", text(&d.bot.name, oneLine(1, maxNameChars))},
		{"model.backend", choice(&d.Model.Backend, BackendClaudeCLI, BackendAnthropic, BackendOpenAI, BackendNone)},
		{"model.name", text(&d.Model.Name, oneLine(1, 200))},
		{"model.url", text(&d.Model.URL, parseBaseURL)},
		{"model.command", text(&d.Model.Command, oneLine(1, maxPathChars))},
		{"model.timeout", duration(&d.Model.Timeout, "100ms", "1h")},
		{"model.concurrency", number(&d.Model.Concurrency, 1, 64)},
		{"model.tools", boolean(&d.Model.Tools)},
		{"model.prestart", boolean(&d.Model.Prestart)},
		{"model.api_key_file", file(&d.keyFile)},
		{"model.workspace_id", text(&d.Model.WorkspaceID, parseWorkspaceID)},
		{"model.effort", text(&d.Model.Effort, parseEffort)},
		{"model.context_tokens", number(&d.Model.ContextTokens, 1024, 10_000_000)},
		{"model.daily_budget_usd", dollars(&d.Model.DailyBudgetUSD, 100_000)},
		{"model.input_usd_per_mtok", dollars(&d.Model.InputPrice, 10_000)},
		{"model.output_usd_per_mtok", dollars(&d.Model.OutputPrice, 10_000)},
		{"model.extra_body", extraBody(&d.Model.ExtraBody)},
		{"embeddings.url", text(&d.Embeddings.URL, parseBaseURL)},
		{"embeddings.name", text(&d.Embeddings.Name, oneLine(0, 200))},
		{"embeddings.api_key_file", file(&d.embeddingsKeyFile)},
		{"embeddings.question_prefix", text(&d.Embeddings.QuestionPrefix, parsePrefix)},
		{"embeddings.message_prefix", text(&d.Embeddings.MessagePrefix, parsePrefix)},
		{"whatsapp.enabled", boolean(&d.WhatsApp.Enabled)},
		{"whatsapp.own_number", boolean(&d.WhatsApp.OwnNumber)},
	}
	return slices.Concat(
		keys, prefixKeys("bot", d.bot.keys()), d.speechKeys(), d.phoneKeys(), d.dashboardKeys(), d.backupKeys(),
	)
}

// keys are those that [bot] and a group share.
func (b *botDraft) keys() []key {
	return append([]key{
		{"mode", choice(&b.Mode, ModeReply, ModeObserve)},
		{"triggers", list(&b.triggers, 50, parseTrigger)},
		{"callers", list(&b.Callers, 2000, parseCaller)},
		{"prefix", text(&b.Prefix, parsePrefix)},
		{"language", choice(&b.Language, append([]phrase.Lang{phrase.Auto}, phrase.Langs()...)...)},
		{"persona", file(&b.persona)},
		{"follow_ups", boolean(&b.FollowUps)},
		{"web_search", boolean(&b.WebSearch)},
		{"web_fetch", boolean(&b.WebFetch)},
		{"voice", boolean(&b.Voice)},
		{"vision", boolean(&b.Vision)},
		{"transcribe_all", boolean(&b.TranscribeAll)},
		{"languages", list(&b.Languages, 10, parseLanguageCode)},
		{"context_messages", number(&b.ContextMessages, 0, 1000)},
		{"recall_tokens", number(&b.RecallTokens, 0, 1_000_000)},
		{"recall", boolean(&b.Recall)},
		{"retention", retention(&b.Retention)},
		{"reminders", choice(&b.Reminders, Anyone, Admins, Owners, Nobody)},
		{"polls", choice(&b.Polls, Anyone, Admins, Owners, Nobody)},
		{"notes", choice(&b.Notes, Anyone, Admins, Owners, Nobody)},
		{"lists", choice(&b.Lists, Anyone, Admins, Owners, Nobody)},
		{"admin_commands", boolean(&b.AdminCommands)},
		{"read_announcements", boolean(&b.ReadAnnouncements)},
		{"max_reminders", number(&b.MaxReminders, 1, 1000)},
		{"shortest_repeat", duration(&b.ShortestRepeat, "1m", "365d")},
		{"cooldown", duration(&b.Cooldown, "0s", "1d")},
		{"group_cooldown", duration(&b.GroupCooldown, "0s", "1d")},
		{"hourly_cap", number(&b.HourlyCap, 0, 100_000)},
		{"daily_cap", number(&b.DailyCap, 0, 1_000_000)},
		{"max_pending", number(&b.MaxPending, 0, 1000)},
		{"max_reply_chars", number(&b.MaxReplyChars, 40, 65_000)},
		{"stale_after", duration(&b.StaleAfter, "1s", "30d")},
		{"plain_dashes", boolean(&b.PlainDashes)},
	}, b.summaryKeys()...)
}

// ownKeys are those that only a group has.
func (g *groupDraft) ownKeys() []key {
	return []key{
		{"name", text(&g.Name, ParseGroupName)},
		{"id", text(&g.Address, parseGroupAddress)},
		// In a group's entry "name" is the group's own, so the bot's name has another key.
		{"bot_name", text(&g.bot.name, oneLine(1, maxNameChars))},
	}
}

func (g *groupDraft) keys() []key {
	timezone := key{"timezone", zone(&g.bot.Location)}
	return slices.Concat(g.ownKeys(), []key{timezone}, g.bot.keys())
}

// withNameAndTriggers returns the bot with the name and triggers that were set. A name that was set without triggers
// becomes the only trigger.
func (b *botDraft) withNameAndTriggers() Bot {
	bot := b.Bot
	bot.Name = cmp.Or(b.name, bot.Name)
	switch {
	case b.triggers != nil:
		bot.Triggers = b.triggers
	case b.name != "":
		bot.Triggers = []string{triggerFor(b.name)}
	}
	return bot
}

// prefixKeys puts a section's name before the name of each key. It changes keys in place.
func prefixKeys(section string, keys []key) []key {
	for i := range keys {
		keys[i].name = section + "." + keys[i].name
	}
	return keys
}

func keyNames(keys []key) []string {
	all := make([]string, len(keys))
	for i, k := range keys {
		all[i] = k.name
	}
	return all
}
