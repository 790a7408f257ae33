package answer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/media"
	"beckon/internal/model"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/tool"
)

const (
	// A file is guessed to go with a question if the asker posted it at most this long before.
	guessWithin = 5 * time.Minute
	maxGuesses  = 3
	// maxPictures is the most pictures of albums and frames of videos that go with one question.
	maxPictures = 10
)

// attachments are the files that go to the model with a question.
type attachments struct {
	files []file
	// heard are the videos whose transcripts go with the question.
	heard []store.Message
	// notes tell the model what the files are, and which it doesn't get. They hold none of a member's words.
	notes []string
	// guessed means that the question pointed at no file, and these are what it is probably about.
	guessed bool
}

// file is a picture, a video's frame or a document, and the message that it came with.
type file struct {
	media.File
	message store.Message
}

// messages returns the messages whose files the model gets.
func (a attachments) messages() []store.Message {
	messages := slices.Clone(a.heard)
	for _, file := range a.files {
		if !hasMessage(messages, file.message) {
			messages = append(messages, file.message)
		}
	}
	return messages
}

// areOptional reports whether the question is asked again without the files, if the model rejects them. It may not
// be about a file that was guessed, and a sticker or a video's frames are seldom all that there is to go by.
func (a attachments) areOptional() bool {
	isNeeded := func(f file) bool { return senses.IsFile(f.message) }
	return len(a.files) > 0 && (a.guessed || !slices.ContainsFunc(a.files, isNeeded))
}

// withoutFiles is for a model that has rejected the files.
func (a attachments) withoutFiles() attachments {
	const rejected = "No file is attached, since you can't take them. You have seen no picture, frame or document."
	notes := []string{rejected}
	if len(a.heard) == 0 {
		notes = append(notes, "You have heard no video.")
	}
	return attachments{heard: a.heard, notes: notes, guessed: a.guessed}
}

// missingAttachments is for a question that is answered although its file can't be used.
func missingAttachments(reason error) attachments {
	note := fmt.Sprintf("You don't have the question's file: %s.", tool.ReasonForModel(reason))
	return attachments{notes: []string{note}}
}

// fileLoader gathers the attachments of one question.
type fileLoader struct {
	attachments
	senses *senses.Senses
	bot    config.Bot
	// roomForPictures is how many more pictures may be attached, and albumBytes the size of those from albums.
	roomForPictures, albumBytes int
}

// loadAttachments fetches the files of the question and of the message that it replies to. The transcript of a
// voice note or a video is stored for the prompt to read. tool.MediaErrorText explains an error.
func (a *Answerer) loadAttachments(ctx context.Context, c Conversation) (attachments, error) {
	if !c.isInChat() {
		return attachments{}, nil
	}
	if c.Question.Kind == chat.KindViewOnce || c.Quoted.Kind == chat.KindViewOnce {
		return attachments{}, senses.ErrViewOnce
	}
	if c.Bot.Voice && senses.IsSound(c.Quoted) {
		if _, err := a.transcribe(ctx, c.Bot, c.Quoted); err != nil {
			return attachments{}, err
		}
	}
	l := &fileLoader{senses: a.Senses, bot: c.Bot}
	var visual []store.Message
	for _, m := range []store.Message{c.Question, c.Quoted} {
		switch {
		case senses.IsVisual(m):
			visual = append(visual, m)
		case m.Kind == chat.KindMedia:
			l.noteMissing(m, chat.ErrMediaExpired)
		case senses.IsSound(m) && !c.Bot.Voice && !m.HasTranscript():
			l.noteMissing(m, senses.ErrSwitchedOff)
		}
	}
	var err error
	if len(visual) == 0 {
		if visual, err = a.likelyFileMessages(ctx, c); err != nil {
			return attachments{}, err
		}
		l.guessed = true
	}
	if len(visual) == 0 {
		return l.attachments, nil
	}
	if l.roomForPictures, err = a.roomForPictures(ctx, c); err != nil {
		return attachments{}, err
	}
	if err := l.addAll(ctx, visual); err != nil {
		return attachments{}, err
	}
	return l.attachments, nil
}

// roomForPictures is how many pictures leave the text a third of the window. It is at least one.
func (a *Answerer) roomForPictures(ctx context.Context, c Conversation) (int, error) {
	setup, err := a.setupFor(ctx, c)
	if err != nil {
		return 0, err
	}
	tokens := infer.PromptTokens(a.Infer.Settings.Current().Model, setup)
	return min(max(tokens*2/3/tool.PictureTokens, 1), maxPictures), nil
}

// addAll attaches the files of these messages, each with the rest of its album.
func (l *fileLoader) addAll(ctx context.Context, messages []store.Message) error {
	var inAddedAlbums []store.Message
	for _, m := range messages {
		if hasMessage(inAddedAlbums, m) {
			continue
		}
		album, err := l.senses.DB.AlbumOf(ctx, m)
		if err != nil {
			return err
		}
		switch {
		case album.Size() > 1 && l.bot.Vision:
			inAddedAlbums = append(inAddedAlbums, album.Items...)
			err = l.addAlbum(ctx, album, messages)
		case m.Kind == chat.KindVideo:
			err = l.addVideo(ctx, m)
		default:
			err = l.addFile(ctx, m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addFile attaches a picture, a sticker or a document.
func (l *fileLoader) addFile(ctx context.Context, m store.Message) error {
	if !l.bot.Vision {
		l.noteMissing(m, senses.ErrSwitchedOff)
		return nil
	}
	fetch := l.senses.Fetch
	if m.Kind == chat.KindSticker {
		fetch = l.senses.FetchPicture
	}
	fetched, err := fetch(ctx, m)
	if err != nil {
		// The question may be about something else than a sticker or a guessed file, so it is still answered.
		isNeeded := senses.IsFile(m) && !l.guessed
		if isNeeded || errors.Is(err, chat.ErrOffline) {
			return err
		}
		l.noteMissing(m, err)
		return nil
	}
	l.files = append(l.files, file{fetched, m})
	l.roomForPictures--
	return nil
}

// addVideo attaches a few of a video's frames, and has its sound transcribed.
func (l *fileLoader) addVideo(ctx context.Context, m store.Message) error {
	watched, err := l.senses.Watch(ctx, l.bot, m, l.roomForPictures)
	if err != nil {
		return err
	}
	for _, frame := range watched.Frames {
		picture := media.File{Attachment: model.Attachment{MediaType: media.FrameType, Data: frame}}
		l.files = append(l.files, file{picture, m})
		l.roomForPictures--
	}
	if watched.Message.HasTranscript() {
		l.heard = append(l.heard, watched.Message)
	}
	l.notes = append(l.notes, tool.VideoNote(watched))
	return nil
}

// noteMissing tells the model that it doesn't get a message's file.
func (l *fileLoader) noteMissing(m store.Message, reason error) {
	note := fmt.Sprintf("You can't see or hear the %q file: %s.", m.Kind, tool.ReasonForModel(reason))
	if !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// transcribe returns a voice note with its text.
func (a *Answerer) transcribe(ctx context.Context, bot config.Bot, note store.Message) (store.Message, error) {
	text, err := a.Senses.Transcribe(ctx, bot, note)
	if err != nil {
		return store.Message{}, err
	}
	if text == "" {
		return store.Message{}, senses.ErrNoSpeech
	}
	note.Text = text
	return note, nil
}

// likelyFileMessages returns, for a follow-up, the file that the first question was about. For a question that
// replies to nothing, it returns the files that the asker has just posted, oldest first.
func (a *Answerer) likelyFileMessages(ctx context.Context, c Conversation) ([]store.Message, error) {
	if c.Quoted.ID != 0 {
		return a.firstQuestionWithFile(ctx, c.Quoted)
	}
	if c.Question.QuoteIsMissing {
		return nil, nil
	}
	if c.isDirect() {
		return c.Direct.likelyFiles(c.Question), nil
	}
	latest, err := a.DB.LatestBeforeCall(ctx, c.Question, c.Bot.WrittenNames(), maxGuesses)
	if err != nil {
		return nil, err
	}
	var files []store.Message
	for _, message := range latest {
		// A sticker is a remark, and seldom what the next question is about.
		isFile := senses.IsFile(message) || message.Kind == chat.KindVideo
		if !isFile || c.Question.Time.Sub(message.Time) > guessWithin {
			break
		}
		files = append(files, message)
	}
	slices.Reverse(files)
	return files, nil
}

func (a *Answerer) firstQuestionWithFile(ctx context.Context, quoted store.Message) ([]store.Message, error) {
	if !quoted.FromBot() {
		return nil, nil
	}
	first, _, err := a.DB.Message(ctx, quoted.Quoted)
	if err != nil {
		return nil, err
	}
	if senses.IsVisual(first) {
		return []store.Message{first}, nil
	}
	repliedTo, _, err := a.DB.Message(ctx, first.Quoted)
	if err != nil {
		return nil, err
	}
	if senses.IsVisual(repliedTo) {
		return []store.Message{repliedTo}, nil
	}
	return nil, nil
}

// draftMediaError is the reply to a question whose file or voice note can't be used.
func (a *Answerer) draftMediaError(c Conversation, err error) Draft {
	a.Infer.Log.Info("attachment not used", "message", c.Question.ID, "error", err)
	return Draft{Text: ownWords(c, tool.MediaErrorText(err, c.say().Media)), IsRefusal: true}
}
