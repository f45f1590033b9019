ALTER TABLE `audits` ADD `host_words_at_start` text;--> statement-breakpoint
ALTER TABLE `audits` ADD `host_words_at_close` text;