import gc


def main() -> None:
    # Importing makes a great many objects and no garbage, and collecting among them slows every command.
    gc.disable()
    from fogline.cli import main as command

    gc.freeze()
    gc.enable()
    command.main()


if __name__ == "__main__":
    main()
