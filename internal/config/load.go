package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Load reads the settings, the environment's overrides and the files that they name.
// Without a settings file it gives the defaults.
func Load(home Home, environ []string) (*Settings, error) {
	reading := loader{home: home, environ: environ}
	return reading.load()
}

// loader does one reading of the settings.
type loader struct {
	home    Home
	environ []string
	// hadContent are the paths that had content at the last good reading.
	hadContent []string
	// files are all that this reading looked for, found or not.
	files []snapshot
	needs Needs
	// ignored are the mistakes in settings that are not needed.
	ignored []error
	named   NamedFiles
}

func (l *loader) load() (*Settings, error) {
	doc, err := l.document()
	if err != nil {
		return nil, err
	}
	return l.resolve(doc)
}

// document reads and parses the settings file.
func (l *loader) document() (document, error) {
	path := l.home.Settings()
	text, err := l.read(path, maxSettingsBytes, true)
	if err != nil {
		return document{}, fmt.Errorf("read %s: %w", path, err)
	}
	return l.parsePastBadEntries(path, withFinalLineBreak(text))
}

// read returns a file's text. An optional file may be missing, unless it had content at the last good reading.
func (l *loader) read(path string, limit int64, optional bool) (string, error) {
	s := l.snapshotOf(path, limit)
	if s.unreadable() {
		return "", s.err
	}
	// Editors empty or remove a file for a moment while they save it.
	if s.blank() && slices.Contains(l.hadContent, path) {
		return "", errors.New("the file is now empty or gone; put it back, or restart to go on without it")
	}
	if s.missing() && !optional {
		return "", errors.New("there is no such file; create it or correct the path")
	}
	return s.text, nil
}

// snapshotOf reads a file only once, however many settings name it, and records it in l.files.
func (l *loader) snapshotOf(path string, limit int64) snapshot {
	for _, s := range l.files {
		if s.path == path && s.limit == limit {
			return s
		}
	}
	s := takeSnapshot(path, limit)
	l.files = append(l.files, s)
	return s
}

// readDraft applies, each over the one before: the defaults, the file, the WHATSAPP_ variables and the BECKON_ ones.
func (l *loader) readDraft(doc document) (*draft, error) {
	d := defaults()
	if err := l.applyFile(doc, d.keys()); err != nil {
		return nil, err
	}
	if err := d.applyObserverVariables(l.environ); err != nil {
		return nil, err
	}
	if err := applyEnvironment(l.environ, d.keys()); err != nil {
		return nil, err
	}
	if err := l.ignoreIfUnneeded("model.effort", d.Model.checkEffort()); err != nil {
		return nil, err
	}
	return &d, nil
}

// resolve turns a parsed file into checked settings, and reads the personas and key files that they name.
func (l *loader) resolve(doc document) (*Settings, error) {
	d, err := l.readDraft(doc)
	if err != nil {
		return nil, err
	}
	settings := d.Settings
	settings.Bot = d.bot.withNameAndTriggers()
	settings.Location = d.bot.Location
	settings.Bot.Persona, err = l.persona(d.bot.persona)
	if err := l.ignoreIfUnneeded("bot.persona", err); err != nil {
		return nil, err
	}
	settings.Model.APIKey, err = l.apiKey(d.keyFile, d.Model.Backend)
	if err := l.ignoreIfUnneeded("model.api_key_file", err); err != nil {
		return nil, err
	}
	settings.Embeddings.APIKey, err = l.apiKey(d.embeddingsKeyFile, BackendNone)
	if err := l.ignoreIfUnneeded("embeddings.api_key_file", err); err != nil {
		return nil, err
	}
	settings.Speech, err = l.speech(d)
	// Whatever needs one of the speech settings needs the whole section, so any key stands for it.
	if err := l.ignoreIfUnneeded("speech.transcribe_url", err); err != nil {
		return nil, err
	}
	if settings.Groups, err = l.groups(doc, settings.Bot); err != nil {
		return nil, err
	}
	if settings.Phone.ScreenLock, err = l.home.resolve(settings.Phone.ScreenLock, l.environ); err != nil {
		return nil, fmt.Errorf("phone.screen_lock: %w; give the full path", err)
	}
	settings.Backup.Dir, err = l.backupDir(d.backupDir)
	if err := l.ignoreIfUnneeded("backup.dir", err); err != nil {
		return nil, err
	}
	if err := settings.addGroupFromVariable(l.environ); err != nil {
		return nil, err
	}
	return &settings, l.ignoreIfUnneeded("bot.callers", settings.requireCallers())
}

// groups reads every [[groups]] entry. Each starts from bot, and overrides what it sets.
func (l *loader) groups(doc document, bot Bot) ([]Group, error) {
	var groups []Group
	tables := doc.groups()
	if len(tables) > maxGroups {
		firstExtra := doc.where(tables[maxGroups].header)
		return nil, fmt.Errorf("%s: more than %d groups are listed; remove some", firstExtra, maxGroups)
	}
	for _, t := range tables {
		group, err := l.group(doc, t, bot)
		if err != nil {
			return nil, err
		}
		if err := l.ignoreIfUnneeded("groups.name", checkIdentity(doc, tables, groups, group)); err != nil {
			return nil, err
		}
		groups = append(groups, group)
	}
	return groups, nil
}

// checkIdentity refuses a group that can't be told from the earlier ones. tables are those of all the groups.
func checkIdentity(doc document, tables []table, earlier []Group, group Group) error {
	header := tables[len(earlier)].header
	if group.Name == "" {
		const remedy = `add a line such as name = "Book club"`
		return fmt.Errorf("%s: the group has no name and no id; %s", doc.where(header), remedy)
	}
	if i := slices.IndexFunc(earlier, group.clashes); i >= 0 {
		return fmt.Errorf("%s: group %s has the same name or id as the one on line %d; rename or remove one",
			doc.where(header), quote(group.Name), doc.lineNumber(tables[i].header))
	}
	return nil
}

func (l *loader) group(doc document, t table, bot Bot) (Group, error) {
	g := groupDraft{bot: botDraft{Bot: bot}}
	if err := l.applyTable(doc, t, prefixKeys(groupsSection, g.keys())); err != nil {
		return Group{}, err
	}
	g.Name = nameOrAddress(g.Name, g.Address)
	g.Bot = g.bot.withNameAndTriggers()
	if g.bot.persona.path != "" {
		persona, err := l.persona(g.bot.persona)
		if err := l.ignoreIfUnneeded("groups.persona", err); err != nil {
			return Group{}, err
		}
		g.Bot.Persona = persona
	}
	return g.Group, nil
}

// persona reads a persona file. An empty file, or a missing persona.md, gives the built-in persona.
func (l *loader) persona(ref reference) (string, error) {
	origin := cmp.Or(ref.origin, "bot.persona")
	path, err := l.home.resolve(cmp.Or(ref.path, personaFile), l.environ)
	if err != nil {
		return "", fmt.Errorf("%s: %w; give the full path", origin, err)
	}
	l.named.Personas = appendIfNew(l.named.Personas, NamedFile{path, ref.path})
	isDefaultFile := path == l.home.Persona()
	text, err := l.read(path, maxPersonaBytes, isDefaultFile)
	if err != nil {
		return "", fmt.Errorf("%s: read %s: %w", origin, path, err)
	}
	return cmp.Or(strings.TrimSpace(text), strings.TrimSpace(PresetAssistant.persona())), nil
}

// apiKey reads a key from its file or, if no file is named, from the back end's usual variable.
// Its errors leave out the path, because people paste the key itself into that setting.
func (l *loader) apiKey(ref reference, backend Backend) (string, error) {
	if ref.path == noKeyFile {
		return "", nil
	}
	if ref.path == "" {
		return strings.TrimSpace(environmentKey(l.environ, backend)), nil
	}
	path, err := l.home.resolve(ref.path, l.environ)
	if err != nil {
		return "", fmt.Errorf("%s: %w; give the full path", ref.origin, err)
	}
	l.named.APIKeys = appendIfNew(l.named.APIKeys, NamedFile{path, ref.path})
	text, err := l.read(path, maxKeyBytes, false)
	if err != nil {
		return "", fmt.Errorf("%s: %w", ref.origin, err)
	}
	text = strings.TrimSpace(text)
	if text == "" || strings.ContainsFunc(text, unicode.IsSpace) {
		return "", fmt.Errorf("%s: the file must hold the key and nothing else", ref.origin)
	}
	return text, nil
}

// environmentKey reads the variable in which a back end's provider expects its key. BackendNone has none.
func environmentKey(environ []string, backend Backend) (apiKey string) {
	switch backend {
	case BackendClaudeCLI, BackendAnthropic:
		apiKey, _ = lookupEnv(environ, "ANTHROPIC_API_KEY")
	case BackendOpenAI:
		apiKey, _ = lookupEnv(environ, "OPENAI_API_KEY")
	case BackendNone:
	}
	return apiKey
}
