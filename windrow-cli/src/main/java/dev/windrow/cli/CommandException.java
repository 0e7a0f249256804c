package dev.windrow.cli;

/** Ends the command with a message and no stack. */
final class CommandException extends RuntimeException {
    static final int FAILED = 1;
    static final int MISUSED = 2;

    private static final long serialVersionUID = 1L;

    private final int status;

    private CommandException(String message, int status) {
        super(message);
        this.status = status;
    }

    static CommandException failure(String message) {
        return new CommandException(message, FAILED);
    }

    static CommandException misuse(String problem) {
        return new CommandException(problem + ". See 'windrow --help'.", MISUSED);
    }

    int status() {
        return status;
    }
}
