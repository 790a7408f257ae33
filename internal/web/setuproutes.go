package web

// setupRoutes are those that only a set-up session may use, and only from the dashboard's own page. Every route
// under /setup belongs here.
func (s *Server) setupRoutes() []route {
	return []route{
		{"GET /setup", s.inSetup(handleSetup)},
		{"GET /setup/purpose", s.inSetup(s.handlePurpose)},
		{"POST /setup/purpose", s.inSetup(s.handleSavePurpose)},
		{"GET /setup/link", s.inSetup(s.handlePairing)},
		{"POST /setup/link/start", s.inSetup(s.withPairer(s.handleStartPairing))},
		{"POST /setup/link/stop", s.inSetup(s.withPairer(s.handleStopPairing))},
		{"POST /setup/link/passkey", s.inSetup(s.withPairer(s.handlePasskey))},
		{"POST /setup/link/confirm", s.inSetup(s.withPairer(s.handleConfirmPasskey))},
		{"GET /setup/import", s.forListedGroup(s.handleImportPage)},
		{"POST /setup/import", s.forListedGroup(s.handleStartImport)},
		{"POST /setup/import/answer", s.inSetup(s.handleImportAnswer)},
		{"GET /setup/names", s.forStoredGroup(s.handleNamesPage)},
		{"POST /setup/names", s.forStoredGroup(s.handleLinkName)},
		{"GET /setup/forget", s.forStoredGroup(s.handleForgetPage)},
		{"POST /setup/forget", s.forStoredGroup(s.handleForget)},
		{"GET /setup/facts", s.forListedGroup(s.handleFactsPage)},
		{"POST /setup/facts", s.forListedGroup(s.handleAddFact)},
		{"GET /setup/try", s.forListedGroup(s.handleTryPage)},
		{"POST /setup/try", s.forListedGroup(s.handleTry)},
		{"GET /setup/privacy", s.inSetup(afterPurpose(s.handlePrivacy))},
		{"POST /setup/privacy", s.inSetup(afterPurpose(s.handleSavePrivacy))},
		{"POST /setup/privacy/meaning", s.inSetup(afterPurpose(s.handleSaveMeaning))},
		{"GET /setup/groups", s.inSetup(s.handleSetupGroups)},
		{"POST /setup/groups", s.inSetup(s.handleTickGroups)},
		{"GET /setup/groups/questions", s.inSetup(s.handleGroupQuestions)},
		{"POST /setup/groups/questions", s.inSetup(s.handleAnswerGroupQuestions)},
		{"POST /setup/groups/remove", s.inSetup(s.handleRemoveGroup)},
		{"GET /setup/owner", s.inSetup(s.handleSetupOwner)},
		{"POST /setup/owner", s.inSetup(s.handleTypeOwner)},
		{"POST /setup/owner/member", s.inSetup(s.handlePickOwner)},
		{"POST /setup/owner/remove", s.inSetup(s.handleRemoveOwner)},
		{"GET /setup/phone", s.inSetup(s.handleSetupPhone)},
		{"POST /setup/phone", s.inSetup(s.handleSavePhone)},
		{"POST /setup/phone/remove", s.inSetup(s.handleRemoveGroup)},
		{"POST /setup/stay-signed-in", s.handleStaySignedIn},
	}
}
