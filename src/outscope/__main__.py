from outscope.cli import main

main()
