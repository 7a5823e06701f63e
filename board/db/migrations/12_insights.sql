CREATE INDEX events_moves ON events (card_id) WHERE kind = 'moved';
CREATE INDEX spending_at ON spending (at);
