// Package watest is a loopback stand-in for WhatsApp. It speaks the real wire
// protocol (Noise, binary stanzas, Signal) to the unmodified whatsmeow client,
// in this process or another. It proves what the client does, not what
// WhatsApp accepts.
//
// The awkward cases are the default: a sender's first group message arrives as
// a key-only event and then the content, groups are LID-addressed with hidden
// numbers and a disappearing timer, members write from suffixed devices, the
// account has no push name, and a message is redelivered until confirmed.
//
// Every Wait and Next method blocks on an event and fails the test after a
// generous deadline, so call them from the test's goroutine.
//
// # Linking
//
//	srv := watest.New(t)          // the account is watest.AccountNumber
//	cmd.Env = srv.Env()           // another process; or srv.Addr() and srv.RootKey()
//	srv.ScanQR(displayedText)     // or srv.EnterCode("ABCD-EFGH"), srv.PromptPasskey(displayedText)
//	srv.WaitOnline()
//	srv.RefreshNextScans(watest.RefreshRotateQR) // the next scan only retires its code's secret
//
// A client in this process needs [TrustRoot] and [Server.HTTPClient] instead.
//
// # People and chats
//
//	dana := srv.NewMember("Dana", "15550100002")
//	omer := srv.NewMember("Omer", "15550100003")
//	club := srv.NewGroup("Book club", watest.Members(dana, omer), watest.Admins(dana))
//	// Also PhoneAddressed(), VisibleNumbers(), Timer(d) and WithoutAccount().
//	club.JID(); dana.LID(); dana.PN()
//	club.Rename("Books"); club.SetTimer(0); club.Add(m); club.Remove(srv.Phone()); club.Promote(m)
//
// A group with AdminsOnly() refuses the client's posts unless the account is an admin; SetAdminsOnly
// changes that. Announcements() makes it a community's announcement group, where dana.CommentsOn(post, "hi")
// comments, and where the client's comments and sealed reactions are opened: see Post.Under and Post.Sealed.
//
// A [Chat] is a [*Group] or a [*Direct]. dana.Direct() is Dana's chat with the
// account. srv.Phone() is the [*Member] that holds the account, so what it sends
// is from-me, and srv.Phone().Direct() is the account's chat with itself.
//
// # To the client
//
//	question := dana.Says(club, "@claude when do we meet?") // a *Sent
//	question.WaitConfirmed()
//	question.Redeliver()                                    // the same bytes; Resend encrypts anew
//	dana.Says(club, "old news", watest.At(yesterday))
//	dana.Send(club, &waE2E.Message{...}, watest.WithID("ABC"))
//	dana.Mentions(club, club.Address(srv.Phone()), "hello") // "@<digits> hello"
//	omer.RepliesTo(question, "and where?")                  // quotes a *Sent or a *Post
//	omer.Reacts(question, "👍")
//	dana.Edits(question, "when?", watest.EditWrapped)       // or EditBare, EditSecret
//	dana.Revokes(question)
//	dana.Send(club, srv.NewImage(jpeg, "look").Message)
//	omer.Votes(dana.Polls(club, "When?", days), "Friday")
//	srv.SyncHistory(watest.History(club, watest.Past{Sender: dana, Time: lastYear, Text: "hi"}))
//	srv.SendHistory(srv.NewHistoryFile(kind, watest.Pack(sync)))
//
// # From the client
//
//	reply := club.Next()         // a *Post with ID, Text and Message; a repeated ID is one post
//	club.Posts()                 // every visible post so far; Stanzas includes the repeats
//	srv.NextSignal()             // presence, typing and read receipts in order; also Signals
//	dana.RequestsRetry(reply)
//
// # Faults
//
//	srv.Drop()
//	srv.RefuseLogins(watest.Failure{Code: 503}, watest.Failure{Code: 402, Expire: time.Hour})
//	srv.Replace(); srv.Unlink()
//	srv.RefuseUpgrades(http.StatusBadGateway)
//	srv.RequireVersion(store.WAVersionContainer{2, 3000, 2000000000}); srv.Logins()
//	srv.CutBeforeNextAck(); srv.RefuseNextSend(479); release := srv.HoldAcks()
//	srv.FailReconnectAfterPairing()
//
// # Limits
//
// There is no app-state sync, so the client never learns a push name. The phone
// acks the client's requests but does not answer them. A member has one device
// and no one-time prekeys. Participant hashes are not checked.
package watest
