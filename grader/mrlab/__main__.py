from mrlab.cli import main

main()
