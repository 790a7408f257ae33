package web

// route is a pattern of http.ServeMux and its handler.
type route struct {
	pattern string
	handle  handler
}

// signedInRoutes are those that only a visitor who has signed in may use, and only from the dashboard's own page.
func (s *Server) signedInRoutes() []route {
	return []route{
		{"GET /session", confirmSession},
		{"POST /control", s.handleControl},
		{"GET /{$}", s.inSection(overviewSection(), s.handleOverview)},
		{"GET /history", s.inSection(historySection(), s.handleHistory)},
		{"GET /questions", s.inSection(questionsSection(), s.handleQuestions)},
		{"GET /questions/{id}", s.inSection(questionsSection(), s.handleQuestion)},
		{"GET /questions/ask", s.inSection(questionsSection(), s.handleAskForm)},
		{"POST /questions/ask", s.inSection(questionsSection(), s.handleAsk)},
		{"GET /teaching", s.inSection(teachingSection(), s.handleGaps)},
		{"POST /teaching/gaps/answer", s.inSection(teachingSection(), s.handleAnswerGap)},
		{"POST /teaching/gaps/dismiss", s.inSection(teachingSection(), s.handleDismissGap)},
		{"GET /teaching/notes", s.inSection(teachingSection(), s.handleNotes)},
		{"POST /teaching/notes", s.inSection(teachingSection(), s.handleAddNote)},
		{"GET /teaching/notes/edit", s.inSection(teachingSection(), s.handleNoteEditor)},
		{"POST /teaching/notes/edit", s.inSection(teachingSection(), s.handleEditNote)},
		{"POST /teaching/notes/remove", s.inSection(teachingSection(), s.handleRemoveNote)},
		{"GET /teaching/lists", s.inSection(teachingSection(), s.handleLists)},
		{"POST /teaching/lists", s.inSection(teachingSection(), s.handleAddItems)},
		{"POST /teaching/lists/remove", s.inSection(teachingSection(), s.handleRemoveItems)},
		{"GET /teaching/documents", s.inSection(teachingSection(), s.handleDocuments)},
		{"POST /teaching/documents", s.inSection(teachingSection(), s.handleAddDocument)},
		{"POST /teaching/documents/remove", s.inSection(teachingSection(), s.handleRemoveDocument)},
		{"GET /reminders", s.inSection(remindersSection(), s.handleReminders)},
		{"POST /reminders", s.inSection(remindersSection(), s.handleAddReminder)},
		{"POST /reminders/change", s.inSection(remindersSection(), s.handleChangeReminder)},
		{"POST /reminders/cancel", s.inSection(remindersSection(), s.handleCancelReminder)},
		{"GET /settings", s.inSection(settingsSection(), s.handleSettings)},
		{"POST /settings", s.inSection(settingsSection(), s.handleSaveSettings)},
		{"GET /settings/persona", s.inSection(settingsSection(), s.handlePersona)},
		{"POST /settings/persona", s.inSection(settingsSection(), s.handleSavePersona)},
	}
}
