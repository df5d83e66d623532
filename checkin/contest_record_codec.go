package checkin

func (c *codec) contestant(k *Contestant) {
	integer(c, &k.Contest)
	c.count(&k.Tier)
	list(c, &k.Entries, c.contestEntry)
	list(c, &k.Past, func(past *PastTable) {
		c.text((*string)(&past.Table))
		c.days(&past.Periods)
		c.damaged = c.damaged || past.Periods.Empty()
	})
	c.count(&k.Last.Rank)
	if k.Last.Rank == 0 {
		return
	}
	c.day(&k.Last.From)
	c.text((*string)(&k.Last.Table))
	c.count(&k.Last.Score)
	won := k.Last.Reward != nil
	c.flags(&won)
	if won && c.reading {
		k.Last.Reward = &Reward{Items: []Item{}}
	}
	if won {
		c.reward(k.Last.Reward)
	}
}

func (c *codec) contestEntry(entry *ContestEntry) {
	c.day(&entry.Period)
	c.flags(&entry.Seated, &entry.Placed)
	c.text((*string)(&entry.Table))
	c.count(&entry.Score)
	c.instant(&entry.ReachedAt)
	list(c, &entry.Parts, func(part *scorePart) {
		// As differences, the two days take a byte each.
		day, date := part.Day-entry.Period, part.Date-part.Day
		integer(c, &day)
		integer(c, &date)
		c.count(&part.Value)
		if c.reading {
			part.Day, part.Date = entry.Period+day, entry.Period+day+date
		}
	})
}

// count codes a number from 0 to MaxBalance.
func (c *codec) count(value *int) {
	integer(c, value)
	c.damaged = c.damaged || *value < 0 || *value > MaxBalance
}
