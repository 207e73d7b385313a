"""From ratings to decisions: what to reteach, who needs help, and how far the exam can be trusted."""
