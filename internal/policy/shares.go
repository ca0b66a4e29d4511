package policy

import "slices"

// Shares divide an hourly cap, so that whatever one issue or person does, the next
// reporter is answered at once. A write that is over a share waits. It is planned
// again when its turn comes, so only the last state is written.
type Shares struct {
	// Bulk work, such as "bot apply" or the corrections after a catalog change, goes on
	// only while the hour has had fewer writes than Bulk.
	Bulk int
	// Issue is the most for one issue or pull request, and Person the most that one
	// person can cause. Issue is the larger, so that a maintainer can still correct the
	// bot on an issue whose author keeps editing.
	Issue, Person int
}

// SharesOf divides an hourly cap. However small that is, a share has room for one
// issue's comment and labels.
func SharesOf(hourlyCap int) Shares {
	return Shares{Bulk: hourlyCap - hourlyCap/2, Issue: max(hourlyCap/2, 2), Person: max(hourlyCap/3, 2)}
}

// coalesce returns the responses that are still to be made. If someone has repeated a
// command while its response was waiting, only the latest gets one.
func coalesce(responses []Response) (owed []Response) {
	for i, r := range responses {
		repeated := slices.ContainsFunc(responses[i+1:], func(later Response) bool {
			later.CommentID = r.CommentID
			return later == r
		})
		if (r.React || r.Answer != "") && !repeated {
			owed = append(owed, r)
		}
	}
	return owed
}
