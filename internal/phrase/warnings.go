package phrase

// Warnings are what the owners are told in their direct chat. A cause that is passed to one is in English, as it is
// in the log.
type Warnings struct {
	// NoAnswer, NoTranscript and NoVoiceNote tell of a model or a speech engine that failed. %s is the cause.
	NoAnswer     string
	NoTranscript string
	NoVoiceNote  string
	// BadEdit is for a change to the settings that can't be used. %s is the cause.
	BadEdit string
	// LinkTrouble is for a problem with WhatsApp while the link stays up. %s describes it.
	LinkTrouble string
	// BackupFailed is for a scheduled backup. %s is the cause, in English.
	BackupFailed string
	// StorageBack ends a time in which no message could be stored. %s is how long it was.
	StorageBack string
	// PhoneQuiet is for an Android phone that posts no notifications. %s is for how long.
	PhoneQuiet string
	// PhoneAway is for an account whose phone is offline. %s is its number, and %d counts the days.
	PhoneAway string
	// Removed is for a listed group that the account is no longer in. %s is its name.
	Removed string
	// BudgetSpent is for a daily budget that is used up. %s is the amount, with its currency sign.
	BudgetSpent string
	// DiskNearlyFull comes before messages can't be stored. %s is the data folder, and %d the free MiB.
	DiskNearlyFull string

	// Restored is for a database file that was put back. %s is its path.
	Restored string
	// SetAside follows Restored if another file had taken its place. %s is where that is now.
	SetAside string
	// SettingsGone follows if the settings file is missing too. %s is its path.
	SettingsGone string
	// StopFirst ends that warning.
	StopFirst string

	// RefusedForNow, RefusedInGroup and RefusedDirectly tell of a message that WhatsApp refused. %s is the group's
	// name or AnotherOwner, followed by RefusalCode if there is one, whose %d is the code.
	RefusedForNow   string
	RefusedInGroup  string
	RefusedDirectly string
	AnotherOwner    string
	RefusalCode     string
	// SaidOnce ends those three.
	SaidOnce string

	// AskedToForget opens the warning of imported messages that "forget me" could not reach. The two %s are the
	// member and the group.
	AskedToForget string
	// NamesakeRemains follows if some are under the member's name. %s is the shell command that erases them.
	NamesakeRemains string
	// NamesRemain follows otherwise.
	NamesRemain string
	// ListNames ends that warning. %s is the shell command that lists the names.
	ListNames string
}
