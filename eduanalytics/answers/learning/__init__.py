"""Learning a grader's points from the answers that she has graded."""
