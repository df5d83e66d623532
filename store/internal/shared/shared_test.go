package shared

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

func TestThoseWhoAskDuringACallShareTheNextOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var rounds [][]int
		reply := make(chan struct{})
		s := New(func(_ context.Context, _ string, questions []int) (answers []int, _ error) {
			rounds = append(rounds, questions)
			<-reply
			for _, question := range questions {
				answers = append(answers, 100*len(rounds)+question)
			}
			return answers, nil
		})
		var readers sync.WaitGroup
		ask := func(questions, want []int) {
			readers.Go(func() {
				answers, err := s.Ask(t.Context(), "board", questions...)
				assert.NoError(t, err)
				assert.Equal(t, want, answers)
			})
			synctest.Wait()
		}
		ask([]int{1}, []int{101})
		ask([]int{1, 2}, []int{201, 202})
		ask([]int{3, 2}, []int{203, 202})

		gone, giveUp := context.WithCancel(t.Context())
		giveUp()
		_, err := s.Ask(gone, "board", 1)
		assert.ErrorIs(t, err, context.Canceled)

		close(reply)
		readers.Wait()
		synctest.Wait()
		assert.Equal(t, [][]int{{1}, {1, 2, 3}}, rounds)
		assert.Empty(t, s.next)
	})
}
