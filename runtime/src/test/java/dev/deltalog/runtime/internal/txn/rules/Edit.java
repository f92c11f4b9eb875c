package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.runtime.Transaction;
import java.util.function.UnaryOperator;

/** Some calls on a transaction. */
interface Edit extends UnaryOperator<Transaction> {}
