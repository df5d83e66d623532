//go:build long

package failures

// stops call every field that reaches Redis.
var stops = []struct{ call, answer string }{
	{`mutation { saveProgram(input: {id: "default", cycle: [{points: 5}], makeUp: {windowDays: 7, perMonth: 3}, maxFreezes: 1, freezePrice: 1,
		gifts: [{key: "daily", every: DAY, reward: {points: 10}}]}) { program { id } } }`, `{"saveProgram": {"program": {"id": "default"}}}`},
	{
		`mutation {
			checkIn(input: {userId: "old-0", idempotencyKey: "k"}) { status }
			makeUp(input: {userId: "1", date: "2026-03-09"}) { status }
			claim(input: {userId: "old-0", gift: "daily"}) { status }
			buyFreeze(input: {userId: "old-0", idempotencyKey: "k"}) { status }
			adjustBalance(input: {userId: "old-0", points: 6, idempotencyKey: "k"}) { status }
			updateUser(input: {userId: "old-0", displayName: "Ann"}) { user { points } }
			eraseUser(input: {userId: "old-1"}) { erased }
		}`,
		`{"checkIn": {"status": "CHECKED_IN"}, "makeUp": {"status": "MADE_UP"}, "claim": {"status": "CLAIMED"}, "buyFreeze": {"status": "ADJUSTED"},
		"adjustBalance": {"status": "ADJUSTED"}, "updateUser": {"user": {"points": 20}}, "eraseUser": {"erased": true}}`,
	},
	{
		`{ viewer { role } program { id } programs { id } dailyCount(date: "2026-03-09")
			user(userId: "old-0") { totalDays } streak(userId: "old-0") { current } calendar(userId: "old-0") { count } }`,
		`{"viewer": {"role": "ADMIN"}, "program": {"id": "default"}, "programs": [{"id": "default"}, {"id": "old"}], "dailyCount": 99,
		"user": {"totalDays": 4}, "streak": {"current": 4}, "calendar": {"count": 4}}`,
	},
	{
		`{ leaderboard { size entries(first: 1) { nodes { displayName } } entry(userId: "old-2") { rank }
			around(userId: "old-0", each: 1) { rank } among(userIds: ["old-2"]) { score } } }`,
		`{"leaderboard": {"size": 100, "entries": {"nodes": [{"displayName": "Ann"}]}, "entry": {"rank": 2},
		"around": [{"rank": 1}, {"rank": 2}], "among": [{"score": 3}]}}`,
	},
	{
		`{ analytics {
			totalUsers activeUsers(from: "2026-03-09", to: "2026-03-10")
			activeSeries(from: "2026-03-10", to: "2026-03-10", window: 7) { count }
			lifecycle(from: "2026-03-10", to: "2026-03-10") { returning dormant }
			retention(from: "2026-03-07", to: "2026-03-07") { cohorts { size } }
			stickiness(from: "2026-03-09", to: "2026-03-10") { users }
			streakLengths(starts: [4]) { users }
			expiringStreaks(at: "2026-03-20T00:00:00Z", minLength: 4) { nodes }
			expiringStreakCount(at: "2026-03-20T00:00:00Z")
			segment(where: {not: {anyDay: {from: "2026-03-09", to: "2026-03-10"}}}) { count contains(userId: "1") userIds { nodes } }
		} }`,
		`{"analytics": {"totalUsers": 100, "activeUsers": 99, "activeSeries": [{"count": 100}], "lifecycle": [{"returning": 1, "dormant": 98}],
		"retention": {"cohorts": [{"size": 99}]}, "stickiness": [{"users": 98}, {"users": 1}], "streakLengths": [{"users": 1}],
		"expiringStreaks": {"nodes": ["old-0"]}, "expiringStreakCount": 100, "segment": {"count": 1, "contains": true, "userIds": {"nodes": ["1"]}}}}`,
	},
	{`{ events(first: 1) { hasMore } }`, `{"events": {"hasMore": true}}`},
	{`mutation { deleteProgram(input: {id: "old"}) { deleted } }`, `{"deleteProgram": {"deleted": true}}`},
	{
		`mutation {
			saveProgram(input: {id: "gym", cycle: [{points: 5}], makeUp: {windowDays: 7, perMonth: 3}, dailyGoal: 2, lateDays: 7, remindHours: 12,
				historyLength: 3, tags: ["vip", "gone"], leaderboards: [WEEK_DAYS], groupLeaderboards: [WEEK_AMOUNT]}) { program { id } }
			updateUser(input: {program: "gym", userId: "ann", addTags: ["vip", "gone"], group: "north"}) { user { group } }
			late: checkIn(input: {program: "gym", userId: "ann", at: "2026-03-06T12:00:00Z", amount: 2, idempotencyKey: "1"}) { status }
			checkIn(input: {program: "gym", userId: "ann", amount: 3, idempotencyKey: "2"}) { status }
			excuseUser(input: {program: "gym", userId: "ann", from: "2026-03-07", to: "2026-03-07"}) { user { repairOffer { days } } }
			repairStreak(input: {program: "gym", userId: "ann"}) { status }
			undoDay(input: {program: "gym", userId: "ann", date: "2026-03-08"}) { status }
			excuseEveryone(input: {program: "gym", from: "2026-03-08", to: "2026-03-08"}) { program { id } }
			again: saveProgram(input: {id: "gym", tags: ["vip"]}, force: true) { program { tags } }
		}`,
		`{"saveProgram": {"program": {"id": "gym"}}, "updateUser": {"user": {"group": "north"}}, "late": {"status": "CHECKED_IN"},
		"checkIn": {"status": "CHECKED_IN"}, "excuseUser": {"user": {"repairOffer": {"days": 2}}}, "repairStreak": {"status": "MADE_UP"},
		"undoDay": {"status": "UNDONE"}, "excuseEveryone": {"program": {"id": "gym"}}, "again": {"program": {"tags": ["vip"]}}}`,
	},
	{
		`{ now program(id: "gym") { hasUsers changes { note } } user(program: "gym", userId: "ann") { history(first: 1) { nodes { pointsAfter } } }
			previewRewards(input: {id: "gym"}, days: 1) { reward { points } }
			leaderboard(program: "gym", by: WEEK_AMOUNT, group: "north") { group scores { nodes { score } } } }`,
		`{"now": "2026-03-10T12:00:00Z", "program": {"hasUsers": true, "changes": [{"note": null}, {"note": null}, {"note": null}]},
		"user": {"history": {"nodes": [{"pointsAfter": 10}]}}, "previewRewards": [{"reward": {"points": 5}}],
		"leaderboard": {"group": "north", "scores": {"nodes": [{"score": 3}]}}}`,
	},
	{
		`{ analytics(program: "gym") {
			activeSpan { from to } pointsHeld totalsFrom hourly(date: "2026-03-10") payouts(from: "2026-03-10", to: "2026-03-10") { pointsPaid }
		} vips: analytics(program: "gym", where: {tag: "vip"}) { survival(from: "2026-03-06", to: "2026-03-06", days: 1) { reached } } }`,
		`{"analytics": {"activeSpan": {"from": "2026-03-06", "to": "2026-03-10"}, "pointsHeld": 10, "totalsFrom": "2026-03-10", "payouts": [{"pointsPaid": 10}],
		"hourly": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}, "vips": {"survival": [{"reached": 1}]}}`,
	},
	{
		`mutation {
			saveProgram(input: {id: "shop", cycle: [{points: 50}], categories: ["refund"], pointsExpireMonths: 1, historyLength: 5,
				gifts: [{key: "mug", every: ANY_TIME, price: 10, stock: 1, reward: {items: [{name: "mug"}]}},
					{key: "wheel", every: DAY, prizes: [{key: "card", stock: 5, reward: {makeUpCards: 1}}]}]
				contests: [{key: "top", every: DAY, prizes: [{toRank: 1, reward: {points: 100}}]},
					{key: "league", every: WEEK, among: LEAGUE, league: {tiers: ["Bronze", "Silver"]}}]}) { program { id } }
			ann: checkIn(input: {program: "shop", userId: "ann"}) { status }
			bob: checkIn(input: {program: "shop", userId: "bob"}) { status }
			mug: claim(input: {program: "shop", userId: "ann", gift: "mug", idempotencyKey: "1"}) { status }
			none: claim(input: {program: "shop", userId: "bob", gift: "mug", idempotencyKey: "1"}) { status }
			wheel: claim(input: {program: "shop", userId: "ann", gift: "wheel"}) { prize }
			adjustBalance(input: {program: "shop", userId: "ann", points: 7, reference: "order", category: "refund"}) { status }
			updateUser(input: {program: "shop", userId: "bob", displayName: "Bob"}) { user { displayName } }
		}`,
		`{"saveProgram": {"program": {"id": "shop"}}, "ann": {"status": "CHECKED_IN"}, "bob": {"status": "CHECKED_IN"}, "mug": {"status": "CLAIMED"},
		"none": {"status": "SOLD_OUT"}, "wheel": {"prize": "card"}, "adjustBalance": {"status": "ADJUSTED"}, "updateUser": {"user": {"displayName": "Bob"}}}`,
	},
	{
		`{ newProgram { hasUsers } program(id: "shop") { gifts { left prizes { left } } }
			user(program: "shop", userId: "ann") { adjustment(reference: "order") { points } expiringPoints { points } tier(contest: "league") }
			analytics(program: "shop") { ledger(from: "2026-03-10", to: "2026-03-10") { closing } }
			standings(program: "shop", contest: "top") { final entries { nodes { userId } } }
			contestTables(program: "shop", contest: "league") { nodes { tier size } }
			audit(program: "shop", userId: "bob") { nodes { action } } }`,
		`{"newProgram": {"hasUsers": false}, "program": {"gifts": [{"left": 0, "prizes": []}, {"left": null, "prizes": [{"left": 4}]}]},
		"user": {"adjustment": {"points": 7}, "expiringPoints": [{"points": 47}], "tier": "Bronze"}, "analytics": {"ledger": {"closing": 97}},
		"standings": {"final": false, "entries": {"nodes": [{"userId": "ann"}, {"userId": "bob"}]}},
		"contestTables": {"nodes": [{"tier": "Bronze", "size": 2}]}, "audit": {"nodes": [{"action": "updateUser"}]}}`,
	},
	{
		`mutation {
			createKey(input: {name: "till", role: SERVER}) { access { name } }
			savePerson(input: {name: "ann@example.com", role: ANALYST}) { person }
			revokeAccess(name: "till")
			dropBacklog(input: {program: "shop", userId: "ann"}) { dropped }
		}`,
		`{"createKey": {"access": {"name": "till"}}, "savePerson": {"person": true}, "revokeAccess": true, "dropBacklog": {"dropped": false}}`,
	},
	{`{ access { name } }`, `{"access": [{"name": "ann@example.com"}]}`},
	{`mutation { setClock(input: {to: "2026-03-11T12:00:00Z"}) { now } }`, `{"setClock": {"now": "2026-03-11T12:00:00Z"}}`},
}
