package endpoint

import (
	"errors"

	"beckon/internal/model"
)

// BlameAttachments turns the rejection of a request that has attachments into model.FaultAttachment,
// and leaves any other error as it is. Servers have no common words for a file that they won't take.
func BlameAttachments(request model.Request, err error) error {
	_, rejected := errors.AsType[*Rejection](err)
	if rejected && len(request.Attachments) > 0 {
		return model.AttachmentRejected()
	}
	return err
}
